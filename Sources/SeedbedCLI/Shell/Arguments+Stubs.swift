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

    /// The spec of `--openapi`.
    func contractSpec() throws -> OpenAPI? {
        try self["--openapi"].map { try OpenAPI(data: readFile(at: $0), path: $0, servers: all("--spec-server")) }
    }

}
