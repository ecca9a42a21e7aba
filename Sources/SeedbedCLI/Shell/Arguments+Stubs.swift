import SeedbedHost

extension Command.Option {
    static let specStatus = Self(
        name: "--spec-status", value: "NAME=CODE", help: "With a spec as FILE: that operation's response. Repeatable.",
        isRepeatable: true)
    static let specServer = Self(
        name: "--spec-server", value: "URL", help: "A base URL in place of the spec's servers. Repeatable.",
        isRepeatable: true)
}

// A stub file, a HAR file and an OpenAPI document can stand in each other's place.
extension Arguments {
    /// The stubs of the first operand, if there is one, held to the spec of `--openapi`. It prints their warnings.
    func stubs() throws -> Stubs {
        var loaded = try operands.first.map(stubs(in:)) ?? Stubs()
        if let spec = try contractSpec() { loaded = loaded.checked(against: spec) }
        // The two files can be the same spec.
        var seen: Set<String> = []
        for warning in loaded.warnings + loaded.contracts.breaches(of: loaded.all).map(\.message)
        where seen.insert(warning).inserted {
            Console.warning(warning)
        }
        loaded.warnings = []
        return loaded
    }

    func stubs(in path: String) throws -> Stubs {
        let data = try readFile(at: path)
        if let spec = try spec(data, path: path) { return try spec.allStubs(statuses: statuses()) }
        guard !has("--spec-status") else { throw Misuse("--spec-status needs an OpenAPI document as FILE.") }
        var stubs = try StubFile.parse(data, name: path, folder: folder(of: path))
        stubs.files.append(path)
        return stubs
    }

    /// The spec of `--openapi`.
    func contractSpec() throws -> OpenAPI? {
        try self["--openapi"].map { try OpenAPI(data: readFile(at: $0), path: $0, servers: all("--spec-server")) }
    }

    /// Gives `nil` for a stub file or a HAR file.
    func spec(_ data: Data, path: String) throws -> OpenAPI? {
        if OpenAPI.recognizes(data, path: path) {
            return try OpenAPI(data: data, path: path, servers: all("--spec-server"))
        }
        guard !has("--spec-server") || has("--openapi") else {
            throw Misuse("--spec-server needs an OpenAPI document.")
        }
        return nil
    }

    private func statuses() throws -> [(operation: String, status: Int)] {
        try all("--spec-status").map { text in
            let pieces = text.pieces("=")
            guard pieces.count > 1, let status = Int(pieces[pieces.count - 1].trimmed), (200...599).contains(status)
            else {
                throw Misuse("--spec-status takes an operation and a status from 200 to 599, as in getPost=404.")
            }
            return (pieces.dropLast().joined(separator: "=").trimmed, status)
        }
    }
}
