#if HAS_ENGINE
import Foundation

/// The replayable entries of an HTTP Archive. It is in the core because an app loads one through `SEEDBED_FILE`.
package struct HAR {
    package var exchanges: [Exchange] = []
    package private(set) var warnings: [String] = []

    /// Reads a whole file, keeping the entries whose URL `keeps` accepts.
    package init(path: String, keeps: (String) -> Bool = { _ in true }) throws {
        try self.init(text: readFile(at: path), name: path, folder: folder(of: path), keeps: keeps)
    }

    package init(text: Data, name: String, folder: String, keeps: (String) -> Bool = { _ in true }) throws {
        self = try JSONReader.read(utf8Text(of: text, name: name), name: printable(name), lenient: true) { json in
            var archive: HAR?
            let start = try json.start()
            try json.object { key, _ in
                guard key == "log" else { return try json.skipUnchecked() }
                archive = try HAR(reading: json, folder: folder, keeps: keeps)
            }
            guard let archive else { throw json.problem("this is not a HAR file: it has no \"log\" key", at: start) }
            return archive
        }
    }

    /// Reads the value of the `log` key, one entry at a time.
    init(reading json: JSONReader, folder: String, keeps: (String) -> Bool = { _ in true }) throws {
        let start = try json.start()
        var number: Int?
        json.damagedCharacters = 0
        try json.object { key, _ in
            guard key == "entries" else { return try json.skipUnchecked() }
            number = 0
            try json.array {
                number? += 1
                var entry = try HAREntry(reading: json, folder: folder)
                guard keeps(entry.url) else { return }
                do {
                    exchanges.append(try entry.exchange(number: number ?? 0))
                } catch {
                    entry.warnings = ["skipped: \(error)"]
                }
                warnings += entry.warnings.map { "entry \(number ?? 0) (\(entry.name)): \($0)" }
            }
        }
        guard number != nil else { throw json.problem("this is not a HAR file: its log has no \"entries\"", at: start) }
    }
}

extension JSONReader {
    /// Moves past a value of any depth, checking only that its brackets and strings close.
    func skipUnchecked() throws {
        guard try [0x7B, 0x5B].contains(peek()) else { return try skip() }
        var depth = 0
        repeat {
            let byte = try peek()
            guard offset < count else { throw unexpected("a closing bracket") }
            if byte == 0x22 { try skipString() } else { offset += 1 }
            depth += byte == 0x7B || byte == 0x5B ? 1 : byte == 0x7D || byte == 0x5D ? -1 : 0
        } while depth > 0
    }
}
#endif
