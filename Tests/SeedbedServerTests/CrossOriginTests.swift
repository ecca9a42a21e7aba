import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct CrossOriginTests {
    let server: StubServer

    init() throws {
        server = try StubServer(
            [
                .route("https://api.example.com/a").text("first").then(.text("second")),
                .route("OPTIONS /own").status(403),
                .get("/recorded").header("Access-Control-Allow-Origin", "https://www.example.com"),
            ], allowedOrigins: ["https://App.test:443", "ionic://app"])
    }

    private func preflight(_ path: String, from origin: String) async throws -> RawResponse {
        try await server.ask(
            "OPTIONS \(path)", "Origin: \(origin)", "Access-Control-Request-Method: PUT",
            "Access-Control-Request-Headers: x-id")
    }

    @Test(arguments: [
        "http://localhost:3000", "http://[::1]:1", "capacitor://localhost", "https://app.test", "ionic://app",
    ])
    func aPreflightAndItsRequestAreAllowed(origin: String) async throws {
        let asked = try await preflight("/a", from: origin)
        #expect(asked.status == 204)
        #expect(asked["Access-Control-Allow-Origin"] == origin)
        #expect(asked["Access-Control-Allow-Methods"] == "PUT")
        #expect(asked["Access-Control-Allow-Headers"] == "x-id")
        let response = try await server.ask("PUT /a", "Origin: \(origin)")
        #expect(response.body == "first")
        #expect(response["Access-Control-Allow-Origin"] == origin)
        #expect(response["Access-Control-Allow-Credentials"] == "true")
        #expect(server.network.journal.map(\.request.method) == ["PUT"])
    }

    @Test(arguments: ["https://other.test", "null", "http://localhost.other.test", "http://app.test", "/"])
    func anotherOriginIsNot(origin: String) async throws {
        server.network.allowMisses()
        let refused = try await preflight("/b", from: origin)
        #expect(refused.status == 403)
        #expect(refused.body.contains("\"\(origin)\" is not an allowed origin."))
        #expect(try await server.ask("GET /a", "Origin: \(origin)")["Access-Control-Allow-Origin"] == nil)
    }

    @Test(arguments: ["null", "file://"]) func aLocalPageCanBeAllowed(origin: String) async throws {
        let server = try StubServer([.get("/a")], allowedOrigins: ["null"])
        server.network.allowMisses()
        #expect(try await server.ask("GET /a", "Origin: \(origin)")["Access-Control-Allow-Origin"] == origin)
        #expect(try await server.ask("GET /a", "Origin: https://other.test")["Access-Control-Allow-Origin"] == nil)
    }

    @Test func aPreflightsOwnStubHasTheLastWord() async throws {
        let asked = try await preflight("/own", from: "http://localhost")
        #expect(asked.status == 403)
        #expect(asked["Access-Control-Allow-Origin"] == nil)
    }

    @Test func aRecordedPermissionGivesWay() async throws {
        let headers = try await server.ask("GET /recorded", "Origin: http://localhost").headers
        #expect(headers.filter { $0.isNamed("Access-Control-Allow-Origin") }.map(\.value) == ["http://localhost"])
    }

    @Test(arguments: ["*", "app.test", "https://*.test", "https://app.test/page"])
    func whatIsNoOriginIsRefused(origin: String) {
        #expect(thrown { try StubServer(allowedOrigins: [origin]) }.contains("is not an origin"))
    }

    @Test(.needsChromium) func aPageOfAnotherOriginSignsInAndReadsARange() async throws {
        let site = try StubServer([.get("/").data(Data("<link rel=icon href=data:,>".utf8), contentType: "text/html")])
        defer { site.stop() }
        try server.network.stub(
            .post("/login").header("Set-Cookie", "__Host-id=7; Secure; Path=/; SameSite=None"),
            .get("/film").matching(header: "Cookie", "__Host-id=7").text("0123456789"))
        try await Browser.with { browser in
            try await browser.open("\(site.url)/")
            let login =
                "{method: 'POST', credentials: 'include', headers: {'Content-Type': 'application/json'}, body: '{}'}"
            #expect(try await browser.evaluate("(await fetch('\(server.url)/login', \(login))).status") == "200")
            let part = try await browser.evaluate(
                """
                await fetch('\(server.url)/film', {credentials: 'include', headers: {Range: 'bytes=-3'}})
                    .then(async r => [r.status, r.headers.get('Content-Range'), await r.text()])
                """)
            #expect(part == "206,bytes 7-9/10,789")
            #expect(browser.complaints == [])
        }
        try server.network.verifyNoMisses()
    }
}
