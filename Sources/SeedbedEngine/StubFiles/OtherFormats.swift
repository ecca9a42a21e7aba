#if HAS_ENGINE
/// Reads stub files and every format that stands for one. `SeedbedFormats` has the only such type.
package protocol AnyFormatReader: AnyObject, Sendable {
    static func stubs(at path: String) throws -> Stubs
    /// The stubs of a text, which may name no file.
    static func stubs(in text: Data, name: String) throws -> Stubs
}

/// Finds the readers of other tools' files, if they are linked. A test links them, and an app does not.
package enum OtherFormats {
    /// It is in a module above this one, so it is looked up by name.
    package static let reader = Locked(NSClassFromString("SeedbedFormats.AllFormats") as? any AnyFormatReader.Type)

    package static func stubs(at path: String) throws -> Stubs {
        if let reader = reader.value { return try reader.stubs(at: path) }
        do {
            return try StubFile.load(path)
        } catch {
            guard let kind = kind(at: path) else { throw error }
            throw SeedbedError.invalid(
                "\(printable(path)) is \(kind), and the reader of that format is not linked here. It comes with the "
                    + "test products, and an app reads only stub files and HAR files. Convert it with seedctl import.")
        }
    }

    package static func stubs(in text: Data, name: String) throws -> Stubs {
        try reader.value?.stubs(in: text, name: name) ?? StubFile.parse(text, name: name, folder: nil)
    }

    /// The name of the file's format, if it is clearly that of another tool.
    private static func kind(at path: String) -> String? {
        var isFolder: ObjCBool = false
        if FileManager.default.fileExists(atPath: path, isDirectory: &isFolder), isFolder.boolValue {
            return "a folder, as of WireMock's mappings"
        }
        if ["yaml", "yml"].contains(path.pieces(".").last?.lowercased()) { return "YAML, as an OpenAPI document is" }
        if fileName(of: path).equalsIgnoringCase("db.json") { return "json-server's database" }
        let kinds = [
            "openapi": "an OpenAPI document", "swagger": "an OpenAPI document", "mappings": "a file of WireMock's",
            "interactions": "a DVR cassette",
        ]
        guard let data = try? readFile(at: path) else { return nil }
        return firstTopKey(in: data, name: path, among: Set(kinds.keys)).flatMap { kinds[$0] }
    }

    /// The first of `keys` at the top of a JSON object. The search ends at a stub file's `stubs` and a HAR file's `log`,
    /// so that no large file is scanned twice.
    package static func firstTopKey(in data: Data, name: String, among keys: Set<String>) -> String? {
        var found: String?
        try? JSONReader.read(utf8Text(of: data, name: name), name: nil, lenient: true) { json in
            try json.object { key, _ in
                guard keys.contains(key) || key == "stubs" || key == "log" else { return try json.skipUnchecked() }
                found = key
                throw CancellationError()
            }
        }
        return found
    }
}
#endif
