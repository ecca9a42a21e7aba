import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct ControlTests {
    let server: StubServer
    let control: ControlServer
    let url: URL

    init() throws {
        let stubs: Stubs = [.get("/a").text("one").then(.text("two")), .get("/a").when("signed in").text("mine")]
        server = try StubServer(stubs)
        control = try ControlServer(ControlAPI(network: server.network, page: TrafficPage(title: "")) { stubs })
        url = try #require(URL(string: control.url))
    }

    private func ask(_ method: String, _ route: String, _ headers: String..., body: String = "") async throws
        -> RawResponse
    {
        try await RawResponse("\(method) \(url.path)/\(route)", port: url.port, headers: headers, body: body)
    }

    private func get(_ path: String) async throws -> String { try await server.ask("GET \(path)").summary }

    private static let newStubs = #"{"stubs": [{"request": "/b", "response": {"text": "new"}}]}"#

    @Test func rulesAreAddedAndShownInTheJournal() async throws {
        let rules = #"{"rules": [{"response": {"delay": 0}}, {"times": 1, "response": {"status": 503}}]}"#
        #expect(try await ask("POST", "stubs", body: rules).status == 204)
        #expect(try await [server.ask("GET /a").status, server.ask("GET /a").status] == [503, 200])
        let journal = try await ask("GET", "journal").summary
        #expect(journal.contains(#""stub":"rule for all routes (control:1)","network":false,"slowedBy":["rule for"#))
    }

    @Test func stubsAreAddedReplacedAndReset() async throws {
        server.network.allowMisses()
        #expect(try await ask("POST", "stubs", body: Self.newStubs).status == 204)
        #expect(try await [get("/a"), get("/b")] == ["200 one", "200 new"])
        #expect(try await ask("PUT", "stubs", body: Self.newStubs).status == 204)
        #expect(try await get("/a").hasPrefix("404 "))
        _ = try await ask("PUT", "states/signed%20in")
        #expect(try await ask("POST", "reset").status == 204)
        #expect(server.network.journal.isEmpty)
        #expect(try await get("/a") == "200 one")
        #expect(try await get("/b").hasPrefix("404 "))
    }

    @Test(arguments: [
        #"{"log": {"entries": [{"request": {"url": "https://a.test/b"}, "response": {"status": 200, "content": {"text": "new"}}}]}}"#,
        "openapi: 3.1.0\npaths: {/b: {get: {responses: {200: {content: {text/plain: {example: new}}}}}}}",
    ])
    func everyFormatIsTaken(body: String) async throws {
        #expect(try await ask("POST", "stubs", body: body).status == 204)
        #expect(try await get("/b") == "200 new")
    }

    @Test func noFormatCanNameAFile() async throws {
        let scratch = try Scratch()
        let path = try scratch.write("private", "private")
        for body in [
            #"{"log": {"entries": [{"request": {"url": "https://a.test/b"}, "response": {"status": 200, "content": {"_file": "\#(path)"}}}]}}"#,
            "openapi: 3.1.0\npaths: {/b: {get: {responses: {200: {content: {text/plain: {examples: {a: {externalValue: '\(path)'}}}}}}}}}",
        ] {
            #expect(try await ask("PUT", "stubs", body: body).status == 204)
            let bodies = server.network.engine.stubs.map { String(lossy: $0.stub.response.reply.body) }
            #expect(bodies == [""] || bodies == ["Example"])
        }
    }

    @Test func aStateIsSetAndCleared() async throws {
        #expect(try await ask("PUT", "states/signed%20in").status == 204)
        #expect(try await get("/a") == "200 mine")
        #expect(try await ask("DELETE", "states/signed%20in").status == 204)
        #expect(try await get("/a") == "200 one")
    }

    @Test func theJournalHasOnlyTheAppsRequestsAndNoSecrets() async throws {
        _ = try await server.ask("GET /a", "Authorization: Bearer S3CRET-T0KEN-1234")
        _ = try await ask("GET", "")
        let text = try await ask("GET", "journal").body
        let entries = try #require(JSON(parsing: Data(text.utf8))?.elements)
        #expect(entries.map { $0["responseBody"] } == [.string("one")])
        #expect(!text.contains("S3CRET"))
        #expect(try await ask("DELETE", "journal").status == 204)
        #expect(try await ask("GET", "journal").body == "[]\n")
    }

    @Test(arguments: [
        (#"{"stub": []}"#, #"control:1:2: stub: unknown key "stub"; did you mean "stubs"?"#), ("", "control:1:"),
        (#"{"stubs": [{"request": "/a", "response": {"file": "a.txt"}}]}"#, "file"),
        (#"{"include": "more.json", "stubs": []}"#, "include"),
    ])
    func aBadBodyChangesNothing(body: String, message: String) async throws {
        let response = try await ask("PUT", "stubs", body: body)
        #expect(response.status == 400)
        #expect(response.body.contains(message))
        #expect(!response.body.contains("cannot read"))
        #expect(try await get("/a") == "200 one")
    }

    @Test func aWrongTokenHostOrOriginIsRefused() async throws {
        for path in ["/", "/reset", "/0123/reset", "\(url.path)0/reset", url.path] {
            #expect(try await RawResponse("POST \(path)", port: url.port).status == 404)
        }
        #expect(try await ask("PUT", "states/signed%20in", "Host: other.test").status == 403)
        for origin in ["https://other.test", "null", "http://127.0.0.1:1"] {
            #expect(try await ask("PUT", "states/signed%20in", "Origin: \(origin)").status == 403)
        }
        #expect(try await get("/a") == "200 one")
    }

    @Test func aWrongRouteOrMethodSaysWhatThereIs() async throws {
        #expect(try await ask("GET", "states/").status == 404)
        #expect(try await ask("GET", "stubs").summary == "405 This route takes POST or PUT.")
    }
}
