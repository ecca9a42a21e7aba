import SeedbedHost

extension Arguments {
    /// The stubs of the first operand, if there is one, held to the spec of `--openapi`. It prints their warnings.
    func stubs() throws -> Stubs {
        var loaded = try operands.first.map(input)?.stubs() ?? Stubs()
        if let spec = try contractSpec() { loaded = loaded.checked(against: spec) }
        // The two files can be the same spec.
        var seen: Set<String> = []
        for warning in loaded.warnings + loaded.breaches
        where seen.insert(warning).inserted {
            Console.warning(warning)
        }
        loaded.warnings = []
        return loaded
    }

    /// A file in any format, with the options for it. An option of another format is a mistake.
    func input(_ path: String) throws -> StubInput {
        var input = try StubInput(path: path)
        input.options = values
        for format in stubFormats {
            // The spec of --openapi takes its servers too.
            let given = format.options.first {
                has($0.name) && !($0.name == OpenAPIFormat.server.name && has("--openapi"))
            }
            if let given, format.name != input.format?.name {
                throw Misuse("\(given.name) needs \(format.name) as FILE.")
            }
        }
        return input
    }

    /// The spec of `--openapi`.
    func contractSpec() throws -> OpenAPI? {
        try self["--openapi"].map { try OpenAPI(data: readFile(at: $0), path: $0, servers: all("--spec-server")) }
    }

}
