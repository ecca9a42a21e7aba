import SeedbedEngine
import SeedbedOpenAPI

/// An OpenAPI document. Its reader is the module `SeedbedOpenAPI`.
package struct OpenAPIFormat: StubFormat {
    private static let keys: Set = ["openapi", "swagger", "info", "paths", "components"]

    package let name = "an OpenAPI document"

    package func recognizes(_ input: StubInput) -> Bool {
        if let key = input.firstKey(among: Self.keys) { return Self.keys.contains(key) }
        if !input.isFolder, ["yaml", "yml"].contains(input.name.pieces(".").last?.lowercased()) { return true }
        let text = (try? utf8Text(of: input.data, name: input.name)) ?? Data()
        let lines = text.split { $0 == ASCII.lineFeed || $0 == ASCII.carriageReturn }
        return lines.contains { $0.starts(with: "openapi:".utf8) || $0.starts(with: "swagger:".utf8) }
    }

    package func stubs(in input: StubInput) throws -> Stubs {
        let (servers, statuses) = (input.specOptions.servers, input.specOptions.statuses)
        let spec = try OpenAPI(data: input.data, path: input.name, servers: servers) { [folder = input.folder] path in
            guard folder != nil else { throw SeedbedError.invalid("a file cannot be named here") }
            return try readFile(at: path)
        }
        return try input.specOptions.remembers
            ? spec.rememberingStubs(statuses: statuses) : spec.allStubs(statuses: statuses)
    }
}

/// The choices that turn an OpenAPI document into stubs.
package struct SpecOptions {
    /// Base URLs in place of the document's servers.
    package var servers: [String] = []
    /// The operations that answer with another status than their first success.
    package var statuses: [(operation: String, status: Int)] = []
    /// Whether what is created is kept, in collections.
    package var remembers = false
}
