import SeedbedEngine

/// The files of tools that Seedbed does not read, which it knows only to say so.
struct OtherToolFormat: StubFormat {
    struct Tool {
        let file: String
        /// Keys at the top of its JSON, or at the start of a line of its YAML.
        let keys: Set<String>
        let wayForward: String

        func refusal(of input: StubInput) -> SeedbedError {
            .invalid("\(input.name) is \(file), which Seedbed does not read. \(wayForward).")
        }
    }

    static let vcr = Tool(
        file: "a VCR cassette", keys: ["http_interactions", "recorded_with"],
        wayForward: "Record the traffic again with seedctl record, or import a HAR file of it")
    private static let tools = [
        vcr,
        Tool(
            file: "a Postman collection", keys: ["item", "requests", "collection", "_postman_variable_scope"],
            wayForward: "Convert it to OpenAPI with Postman, or run it through a proxy and import the HAR file"),
        Tool(
            file: "a Mockoon environment", keys: ["lastMigration", "endpointPrefix"],
            wayForward: "Export it from Mockoon as OpenAPI, and give that file"),
        Tool(
            file: "an Insomnia export", keys: ["__export_format"],
            wayForward: "Export it from Insomnia as HAR, and give that file"),
        Tool(
            file: "a Pact contract", keys: ["consumer", "provider"],
            wayForward: "Run the app against Pact's stub server with seedctl record"),
    ]

    let name = "another tool's file"

    func recognizes(_ input: StubInput) -> Bool { tool(of: input) != nil }
    func stubs(in input: StubInput) throws -> Stubs { throw (tool(of: input) ?? Self.vcr).refusal(of: input) }

    private func tool(of input: StubInput) -> Tool? {
        let ours: Set = ["openapi", "swagger", "mappings", "request"]
        if let key = input.firstKey(among: Self.tools.reduce(ours) { $0.union($1.keys) }) {
            return Self.tools.first { $0.keys.contains(key) }
        }
        let start = (try? utf8Text(of: input.data, name: input.name))?.prefix(200) ?? Data()
        let lines = String(lossy: start).pieces("\n").map { $0.cut(at: ":").before }
        return lines.contains("http_interactions") || lines.contains("interactions") ? Self.vcr : nil
    }
}
