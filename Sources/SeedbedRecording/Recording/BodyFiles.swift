import SeedbedEngine
import SeedbedIO

/// The folder beside a stub file that holds its large and binary bodies.
///
/// A file is named after its content. So a recording is the same every time, and a new one never changes a file that
/// the old one still needs.
final class BodyFiles {
    static let inlineLimit = 32 << 10
    /// How much JSON is indented. Nobody reads a file past this, and indenting multiplies its size.
    static let indentLimit = 4 << 20

    private let name: String
    private let path: String
    private var indentBudget = indentLimit
    private var used: Set<String> = []
    private var created: [String] = []

    init(besideStubFile stubFile: String) {
        let whole = fileName(of: stubFile)
        name = (whole.hasSuffix(".json") ? String(whole.dropLast(5)) : whole) + ".bodies"
        path = folder(of: stubFile) + "/" + name
    }

    /// Small JSON and text stand in the stub file, and all else in a file.
    func form(_ stub: Stub, _ reply: Reply) throws -> StubWriter.Body {
        if reply.body.count <= Self.inlineLimit {
            if indentBudget > 0, MediaType.isJSON(reply.contentType), let json = JSON(parsing: reply.body) {
                indentBudget -= reply.body.count
                return .json(json)
            }
            if let text = reply.body.plainText { return .text(text) }
        }
        // Only letters and digits of the URL are used, so it cannot lead out of the folder.
        let segment = stub.pattern.url.cut(at: "?").before.pieces("/").last ?? ""
        let label = String(lossy: segment.cut(at: ".").before.lowercased().utf8.filter(\.isAlphanumeric).prefix(30))
        let stem = "\(label.isEmpty ? "body" : label)-\(reply.body.checksum)"
        let ending = MediaType.fileExtension(for: reply.contentType)
        var file = "\(stem).\(ending)"
        var attempt = 1
        while try !place(reply.body, in: file) {
            attempt += 1
            file = "\(stem)-\(attempt).\(ending)"
        }
        return .file("\(name)/\(file)")
    }

    /// Removes all new files again if `write` throws.
    func undoingOnFailure(_ write: () throws -> Void) throws {
        do {
            try write()
        } catch {
            for file in created { unlink(file) }
            if !created.isEmpty { rmdir(path) }
            throw error
        }
    }

    /// Files that another stub file might need are never removed, only named.
    var leftoverWarnings: [String] {
        let others = Set((try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []).subtracting(used).sorted()
        return others.isEmpty ? [] : ["No longer used in \(path): \(shortened(others.joined(separator: ", ")))."]
    }

    /// Returns `false` if the name is taken by other bytes.
    private func place(_ body: Data, in file: String) throws -> Bool {
        let target = "\(path)/\(file)"
        if access(target, F_OK) == 0 {
            guard (try? readFile(at: target)) == body else { return false }
        } else {
            guard mkdir(path, 0o777) == 0 || errno == EEXIST else {
                throw SeedbedError(.writeFailed, "cannot make \(path): \(systemErrorText).")
            }
            try writeFile(body, to: target, replacing: false, isDurable: false)
            created.append(target)
        }
        used.insert(file)
        return true
    }
}
