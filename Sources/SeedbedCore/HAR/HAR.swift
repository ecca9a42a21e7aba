#if HAS_ENGINE
import Foundation

/// The replayable entries of an HTTP Archive. It is in the core because an app loads one through `SEEDBED_FILE`.
package struct HAR {
    package var exchanges: [Exchange] = []
    /// The requests of the entries that cannot be replayed.
    package private(set) var skipped: [StubRequest] = []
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
        var inflatable = Limits.bytes
        json.damagedCharacters = 0
        try json.object { key, _ in
            guard key == "entries" else { return try json.skipUnchecked() }
            number = 0
            try json.array {
                number? += 1
                var entry = try HAREntry(reading: json, folder: folder, inflatable: inflatable)
                defer { inflatable = entry.inflatable }
                guard keeps(entry.url) else { return }
                do {
                    exchanges += try entry.exchange(number: number ?? 0).separatingCachedBody
                } catch {
                    skipped.append(entry.sent)
                    entry.warnings = ["skipped: \(error)"]
                }
                warnings += entry.warnings.map { "entry \(number ?? 0) (\(entry.name)): \($0)" }
            }
        }
        guard number != nil else { throw json.problem("this is not a HAR file: its log has no \"entries\"", at: start) }
    }
}

extension Exchange {
    /// A browser exports a 304 with the body from its cache. That body is for a plain request.
    fileprivate var separatingCachedBody: [Exchange] {
        guard reply.status == 304, !reply.body.isEmpty else { return [self] }
        var plain = self
        plain.reply.status = 200
        plain.request.headers = request.headers.filter { !$0.key.lowercased().hasPrefix("if-") }
        guard plain.request.headers.count < request.headers.count else { return [plain] }
        var conditional = self
        conditional.reply.body = Data()
        return [plain, conditional]
    }
}

extension JSONReader {
    /// Moves past a value of any depth, checking only that its brackets and strings close.
    func skipUnchecked() throws {
        guard try [ASCII.openBrace, ASCII.openBracket].contains(peek()) else { return try skip() }
        var depth = 0
        repeat {
            let byte = try peek()
            guard offset < count else { throw unexpected("a closing bracket") }
            if byte == ASCII.quote { try skipString() } else { offset += 1 }
            if byte == ASCII.openBrace || byte == ASCII.openBracket { depth += 1 }
            if byte == ASCII.closeBrace || byte == ASCII.closeBracket { depth -= 1 }
        } while depth > 0
    }
}
#endif
