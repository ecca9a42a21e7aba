import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct OpenAPICommandTests {
    private let space: Workspace
    private let spec: String

    private static let text = """
        openapi: 3.1.0
        servers: [url: 'https://api.test']
        paths:
          /tags:
            get:
              operationId: listTags
              parameters: [{name: n, in: query, schema: {type: integer}}]
              responses:
                200: {content: {application/json: {schema: {items: {type: string, example: swift}}}}}
                404: {}
            post: {}
        """

    init() throws {
        space = try Workspace()
        spec = try space.scratch.write("api.yaml", Self.text)
    }

    @Test func checkNamesBreachesAndOperationsWithoutAStub() async throws {
        try space.save(
            """
            {"stubs": [
              {"request": "GET /tags", "response": {"json": [1]}},
              {"request": "GET /tag", "response": {}, "ignoreSpec": true},
              {"request": "GET https://cdn.test/a", "response": {}}
            ]}
            """)
        let result = try await space.command("check", space.file, "--openapi", spec).run()
        #expect(result.status == 1)
        #expect(
            result.output == """
                GET /tags (stubs.json:2): response body $[0]: a number, the spec wants a string (api.yaml:9)
                \(space.file): 3 stubs (1 for other hosts), 1 breach
                1 of 2 operations without a stub:
                  POST /tags

                """)
    }

    @Test func checkFailsIfNoStubIsForTheSpecsServers() async throws {
        try space.save(#"{"stubs": [{"request": "GET https://stage.test/tags", "response": {"status": 410}}]}"#)
        let unchecked = try await space.command("check", space.file, "--openapi", spec).run()
        #expect(unchecked.status == 1)
        #expect(unchecked.errorOutput.hasPrefix("seedctl: error: Nothing was checked against api.yaml"))
        let run = try await space.command("run", space.file, "--openapi", spec, "--", space.probe)
            .run(input: "https://stage.test/tags\n")
        #expect(run.status == 1 && run.errorOutput.contains("seedctl: error: Nothing was checked against api.yaml"))
        #expect(
            try await space.command("check", space.file, "--openapi", spec, "--spec-server", "https://stage.test").run()
                .output.contains("response status: 410"))
    }

    @Test func explainTakesASpecInEitherSyntax() async throws {
        let json = try space.scratch.write("api.json", Data(YAML.read(Data(Self.text.utf8), name: "").value.indented()))
        for file in [spec, json, try space.scratch.write("api", Self.text)] {
            #expect(
                try await space.command("explain", file, "/tags", "--spec-status", "listTags=404").run().output
                    .hasSuffix("response: 404\n"))
        }
    }

    @Test func aWrongStatusIsNamed() async throws {
        let unknown = try await space.command("env", spec, "--spec-status", "listTags=401").run()
        #expect(
            unknown.errorOutput == "seedctl: error: listTags (api.yaml:5): it has no response 401, only 200 or 404\n")
        #expect(try await space.command("env", spec, "--spec-status", "listTags").run().status == 2)
        #expect(try await space.command("env", space.file, "--spec-status", "listTags=404").run().status == 2)
    }

    @Test func runAnswersFromTheSpecAndLogsBreaches() async throws {
        let journal = space.scratch["sent.jsonl"]
        let result = try await space.command("run", spec, "--openapi", spec, "--journal", journal, "--", space.probe)
            .run(input: "https://api.test/tags?n=x\n")
        let breach = "request query item n: a string, the spec wants an integer (api.yaml:7)"
        #expect(result.output == "200 [\"swift\"]\n")
        #expect(result.errorOutput.hasBytes(breach))
        #expect(try JSON(parsing: readFile(at: journal))?["breaches"] == .array([.string(breach)]))
    }

    @Test(arguments: [("n=1", 0), ("n=x&pin=4711", 1)] as [(String, Int32)])
    func aBreachFailsTheRun(query: String, status: Int32) async throws {
        let result = try await space.command("run", spec, "--openapi", spec, "--", space.probe)
            .run(input: "https://api.test/tags?\(query)\n")
        #expect(result.status == status)
        #expect(!result.errorOutput.hasBytes("pin=4711"))
    }

    @Test func serveAnswersFromTheSpecAndWatchesIt() async throws {
        try await space.command("serve", spec, "--watch").drive { app in
            try await app.waitForOutput("\n")
            #expect(await URLSession.shared.fetch(app.output.trimmed + "/tags") == #"200 ["swift"]"#)
            try writeFile(
                Data(Self.text.replacingOccurrences(of: "swift", with: "new").utf8), to: spec, replacing: true)
            try await app.waitForErrorOutput("applied")
            #expect(await URLSession.shared.fetch(app.output.trimmed + "/tags") == #"200 ["new"]"#)
        }
    }

    @Test func importWritesTheCollectionsOfASpec() async throws {
        let (notes, output) = (space.scratch["notes.yaml"], space.scratch["remembered.json"])
        let text = """
            openapi: 3.1.0
            paths:
              /notes: {post: {responses: {201: {$ref: '#/Note'}}}}
              /notes/{id}: {get: {responses: {200: {$ref: '#/Note'}}}}
              /health: {get: {responses: {204: {}}}}
            Note: {content: {application/json: {schema: {properties: {id: {type: integer}}}}}}
            """
        try Data(text.utf8).write(to: URL(fileURLWithPath: notes))
        let made = try await space.command("import", notes, "--remember", "--output", output).run()
        #expect(made.errorOutput.contains("2 operations in 1 collection, and 1 with a fixed answer:\n  GET /health\n"))
        let result = try await space.command("check", output, "--openapi", notes).run()
        #expect(result.output == "\(output): 1 stub, 1 collection, ok\n0 of 3 operations without a stub\n")
        #expect(try await space.command("check", output, "--remember").run().status == 2)
    }

    @Test func importWritesStubsThatKeepToTheSpec() async throws {
        let output = space.scratch["made.json"]
        #expect(try await space.command("import", spec, "--output", output).run().status == 0)
        let result = try await space.command("check", output, "--openapi", spec).run()
        #expect(result.output == "\(output): 2 stubs, ok\n0 of 2 operations without a stub\n")

        let again = try await space.command("import", spec, "--output", output, "--append").run()
        #expect(again.errorOutput == "seedctl: Wrote 0 stubs to \(output).\n")
        #expect(try await space.command("import", spec, "--output", spec, "--force").run().status == 1)
        #expect(try space.scratch.read("api.yaml") == Self.text)
    }
}
