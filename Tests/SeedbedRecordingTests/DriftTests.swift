import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct DriftTests {
    private func check(_ stubs: Stubs, against server: RealServer, path: String = "") -> DriftCheck {
        var check = DriftCheck(stubs, baseURL: server.url(path))
        check.timeout = patience
        return check
    }

    @Test(
        arguments: [
            ("other numbers", #"{"posts":[{"id":1}]}"#, #"{"posts":[{"id":7},{"id":8.5}]}"#, [], []),
            ("an empty list on the server", #"{"posts":[{"id":1}]}"#, #"{"posts":[]}"#, [], []),
            ("an empty list in the stub", #"{"posts":[]}"#, #"{"posts":[{"id":1}]}"#, [], []),
            (
                "another type", #"{"posts":[{"id":1}]}"#, #"{"posts":[{"id":"1"}]}"#,
                ["$.posts[*].id: number in the stub, string on the server"], []
            ),
            (
                "a null and a lost key", #"{"a":"x","b":1}"#, #"{"a":null}"#,
                ["$.a: string in the stub, null on the server", "$.b: number in the stub, gone on the server"], []
            ),
            (
                "a key lost from one item", #"[{"a":1}]"#, #"[{"a":1},{}]"#,
                ["$[*].a: number in the stub, gone from 1 of 2 on the server"], []
            ),
            ("what another item allows", #"[{"a":1},{"b":null},{"b":1}]"#, #"[{"b":null}]"#, [], []),
            (
                "what is only new", #"{"a":null}"#, #"{"a":1,"new key":true}"#, [],
                ["$.a: null in the stub, number on the server", #"$["new key"]: new on the server, boolean"#]
            ),
            ("another root", "[]", "{}", ["$: array in the stub, object on the server"], []),
            ("no JSON", "[]", "<html>", ["$: JSON in the stub, invalid JSON on the server"], []),
        ] as [(String, String, String, [String], [String])])
    func shapes(name: String, stub: String, real: String, differences: [String], notes: [String]) async throws {
        let server = try RealServer { _, socket in socket.respond(json: real) }
        let report = try await check([.get("/a").json(stub)], against: server).run()
        #expect(report.findings[0].differences == differences)
        #expect(report.findings[0].notes == notes)
        #expect(report.hasDrift == !differences.isEmpty)
        #expect(report.isConclusive)
    }

    @Test func theReportCoversEveryStubAndOnlySafeRequestsAreSent() async throws {
        let server = try RealServer { request, socket in
            switch request.target {
            case "/v2/moved": socket.respond(status: 301, headers: ["Location: /v2/html"])
            case "/v2/locked": socket.respond(status: 401, headers: ["WWW-Authenticate: Basic realm=\"r\""])
            default: socket.respond("x", headers: ["Content-Type: text/html"])
            }
        }
        let stubs: Stubs = [
            .get("https://a.test/moved", line: 1).redirect(to: "/html", status: 301),
            .get("/html?a=1", line: 2).json("[]"), .get("/locked", line: 3),
            .post("/a", line: 4), .get("/a/{id}", line: 5), .get("/a", line: 6).status(500),
            .get("/a", line: 7).matching(header: "X-Key"),
        ]
        let report = try await check(stubs, against: server, path: "/v2/").run()
        #expect(
            report.description.replacingOccurrences(of: "DriftTests.swift:", with: "") == """
                drift: GET /html?a=1 (2)
                  media type: application/json in the stub, text/html on the server
                drift: GET /locked (3)
                  status: 200 in the stub, 401 on the server
                  note: the server may want credentials; pass them as a header
                skipped: POST /a (4)
                  POST could change the server's data; allow it with --method (methods)
                skipped: GET /a/{id} (5)
                  its URL is a pattern, or needs a redacted value
                skipped: GET /a (6)
                  it is a deliberate fault
                skipped: GET /a (7)
                  it needs a value for the header X-Key; give it with --header (headers)
                1 same, 2 drifted, 4 skipped, 0 failed.
                """)
        #expect(server.requests.map(\.target).sorted() == ["/v2/html?a=1", "/v2/locked", "/v2/moved"])
    }

    @Test func otherMethodsAndCredentialsAreSentWhenAskedFor() async throws {
        let server = try RealServer()
        var check = check(
            [
                .post("/a").matching(json: ["n": 1]), .post("/b").matching(json: #"{"password":{"$any":true}}"#),
                .post("/c"),
            ],
            against: server)
        check.methods = ["post"]
        check.headers = ["Authorization": "Bearer t"]
        #expect(try await check.run().findings.map(\.verdict) == [.same, .skipped, .skipped])
        #expect(
            server.requests.map { [$0.method, $0.text, $0.headers["authorization"]] } == [
                ["POST", #"{"n":1}"#, "Bearer t"]
            ])
    }

    @Test func aStubsOwnHeaderBeatsTheOneGiven() async throws {
        let server = try RealServer()
        var check = check([.get("/a").matching(header: "Authorization", "expired")], against: server)
        check.headers = ["Authorization": "good"]
        _ = try await check.run()
        #expect(server.requests.map { $0.headers["authorization"] } == ["expired"])
    }

    @Test func credentialsDoNotGoToEveryHostOfAFile() async throws {
        let server = try RealServer()
        let check = DriftCheck(
            [.get(server.origin), .get("http://localhost:\(server.port)")], headers: ["Authorization": "t"])
        #expect(
            await thrown { try await check.run() }.hasPrefix(
                "The header Authorization would go to 127.0.0.1, localhost."))
        #expect(server.requests.isEmpty)
    }

    @Test func fourRequestsAreInFlightAtMost() async throws {
        let flight = Monitor((now: 0, most: 0))
        let server = try RealServer { _, socket in
            flight.update { $0 = ($0.now + 1, max($0.most, $0.now + 1)) }
            _ = flight.block(timeout: patience) { $0.most >= 4 ? () : nil }
            flight.update { $0.now -= 1 }
            socket.respond()
        }
        #expect(try await check(Stubs((0..<12).map { .get("/\($0)") }), against: server).run().isConclusive)
        #expect(flight.read(\.most) == 4)
    }

    @Test func aSilentServerMakesTheCheckFail() async throws {
        let server = try RealServer { _, _ in }
        var check = check([.get("/a")], against: server)
        check.timeout = .milliseconds(50)
        let message = try await CaughtFailures.of { try await check.verify() }.first?.message ?? ""
        #expect(message.hasPrefix("The stubs could not be checked.\nfailed: GET /a"))
        #expect(message.contains("\(server.origin)/a: timedOut"))
    }
}
