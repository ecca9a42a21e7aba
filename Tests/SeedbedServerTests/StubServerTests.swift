import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct StubServerTests {
    let gate = ResponseGate()
    let server: StubServer

    init() throws {
        server = try StubServer([
            .route("https://api.example.com:8443/a").text("hi"),
            .post("/echo").respond { .status(200).data($0.body, contentType: "a/b") },
            .get("/chunks").chunk("a").chunk("bc", after: .milliseconds(5)), .get("/stream").chunk("first").hang(),
            .get("/cut").chunk("a").error(.networkConnectionLost), .get("/reset").error(.cannotConnectToHost),
            .get("/real").network(),
            .get("/held").held(by: gate), .get("/none").status(204),
            .get("/login").redirect(to: "https://api.example.com:8443/a?x").header(
                "Set-Cookie", "id=1; Domain=example.com; Secure; Path=/"),
        ])
    }

    private func connect() throws -> RawSocket { try RawSocket(connectingTo: server.url.port ?? 0) }

    private func exchange(_ text: String) async throws -> String {
        try await onThread {
            let socket = try connect()
            socket.write(text.replacingOccurrences(of: "\n", with: "\r\n"))
            return socket.readToEnd().replacingOccurrences(of: "\r\n", with: "\n").replacing(
                /(Date|Accept-Ranges): .*\n/, with: "")
        }
    }

    private func get(_ path: String) async throws -> String {
        try await exchange("GET \(path) HTTP/1.1\nHost: localhost\nConnection: close\n\n")
    }

    @Test func oneConnectionServesSeveralRequests() async throws {
        let host = "HTTP/1.1\nHost: 127.0.0.1"
        let text = "Content-Type: text/plain; charset=utf-8"
        #expect(
            try await exchange(
                "HEAD /a \(host)\n\nGET /none \(host)\n\nGET /chunks \(host)\n\nPOST /echo \(host)\nTransfer-Encoding: chunked\n\n"
                    + "2;x=y\nab\n1\nc\n0\nTrailer: t\n\nGET /a HTTP/1.0\n\n")
                == "HTTP/1.1 200 OK\n\(text)\nContent-Length: 2\n\nHTTP/1.1 204 No Content\n\n"
                + "HTTP/1.1 200 OK\n\(text)\nTransfer-Encoding: chunked\n\n1\na\n2\nbc\n0\n\n"
                + "HTTP/1.1 200 OK\nContent-Type: a/b\nContent-Length: 3\n\nabc"
                + "HTTP/1.1 200 OK\n\(text)\nContent-Length: 2\nConnection: close\n\nhi")
        try server.network.verify(.post("/echo").matching(text: "abc"))
    }

    @Test func theBodyIsInvitedAndChunksArriveAsTheyAreDue() async throws {
        let seen = try await onThread {
            let socket = try connect()
            socket.write("POST /echo HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 4\r\n\r\n")
            let invitation = socket.read(through: "\r\n\r\n")
            socket.write("bodyGET /stream HTTP/1.1\r\nHost: localhost\r\n\r\n")
            return [
                invitation, socket.read(through: "\r\n\r\nbody").map { _ in "echoed" },
                socket.read(through: "5\r\nfirst\r\n").map { _ in "streamed" },
            ]
        }
        #expect(seen == ["HTTP/1.1 100 Continue\r\n\r\n", "echoed", "streamed"])
    }

    @Test func aFaultEndsTheConnection() async throws {
        #expect(try await get("/cut").hasSuffix("\n\n1\na\n"))
        #expect(try await get("/reset") == "")
    }

    @Test func nothingIsForwarded() async throws {
        server.network.allowMisses()
        try server.network.stub(Stubs(unmatched: .network))
        let (real, miss) = (try await get("/real"), try await get("/chunk"))
        #expect(real.hasPrefix("HTTP/1.1 502 "))
        #expect(real.hasSuffix("but the server has no proxy to send it to.\n"))
        #expect(miss.hasPrefix("HTTP/1.1 404 "))
        #expect(miss.contains("No stub matches GET http://localhost/chunk\nNearest: GET /chunks"))
        #expect(!server.network.journal.contains { $0.reachedNetwork })
    }

    @Test func redirectsAndCookiesStayOnTheServer() async throws {
        #expect(try await get("/login").contains("\nLocation: http://localhost/a?x\nSet-Cookie: id=1; Path=/\n"))
    }

    @Test(arguments: [
        ("nonsense\n\n", 400), ("GET /a HTTP/2.0\nHost: localhost\n\n", 400), ("GET /a HTTP/1.1\n\n", 400),
        ("GET a HTTP/1.1\nHost: localhost\n\n", 400),
        ("GET /a HTTP/1.1\nHost: localhost\nHost: localhost\n\n", 400),
        ("GET /a HTTP/1.1\nHost: localhost\n folded\n\n", 400),
        ("GET /a HTTP/1.1\nHost : localhost\n\n", 400),
        ("PUT /a HTTP/1.1\nHost: localhost\nContent-Length: -1\n\n", 400),
        ("PUT /a HTTP/1.1\nHost: localhost\nContent-Length: 1\nContent-Length: 2\n\n", 400),
        ("PUT /a HTTP/1.1\nHost: localhost\nContent-Length: 1\nTransfer-Encoding: chunked\n\n", 400),
        ("PUT /a HTTP/1.1\nHost: localhost\nTransfer-Encoding: chunked\n\nzz\n", 400),
        ("PUT /a HTTP/1.1\nHost: localhost\nTransfer-Encoding: chunked\n\n1\nab\n", 400),
        ("PUT /a HTTP/1.1\nHost: localhost\nTransfer-Encoding: chunked\n\nffffffffffffffffff\n", 413),
        ("PUT /a HTTP/1.1\nHost: localhost\nExpect: 100-continue\nContent-Length: 268435457\n\n", 413),
        ("GET /a HTTP/1.1\nHost: elsewhere.test\n\n", 403),
        ("GET http://elsewhere.test/a HTTP/1.1\nHost: localhost\n\n", 403),
        ("GET /a HTTP/1.1\nHost: localhost.elsewhere.test\n\n", 403),
    ])
    func aBadRequestIsRefused(request: String, status: Int) async throws {
        #expect(try await exchange(request).hasPrefix("HTTP/1.1 \(status) "))
        #expect(server.network.journal.isEmpty)
    }

    @Test func oversizedHeadersAreRefusedWithTheLimit() async throws {
        let answer = try await exchange(
            "GET /a HTTP/1.1\nHost: localhost\nX: \(String(repeating: "x", count: 200_000))\n\n")
        #expect(answer.hasPrefix("HTTP/1.1 431 "))
        #expect(answer.hasSuffix("over the limit of 64 KiB (65536 bytes)\n"))
    }

    @Test func stalledAndHeldClientsHoldUpNoOther() async throws {
        let stalled = try connect()
        stalled.write("GET /a HT")
        async let held = get("/held")
        try await server.network.waitForRequest(.get("/held"), timeout: patience)
        #expect(try await get("/a").hasSuffix("hi"))
        gate.release()
        #expect(try await held.hasPrefix("HTTP/1.1 200 "))
        server.stop()
        #expect(try await onThread(stalled.readToEnd) == "")
    }

    @Test func stoppingFreesThePort() async throws {
        #expect(try await get("/a").hasSuffix("hi"))
        let port = UInt16(server.url.port ?? 0)
        #expect(
            thrown { try StubServer(port: port) }.hasSuffix(
                "Address already in use. Choose another port, or 0 to let the system pick one."))
        server.stop()
        #expect(try StubServer(port: port).url == server.url)
    }

    @Test func collidingHostsNeedAnOrigin() async throws {
        let stubs: Stubs = [.get("https://a.test/p").text("a"), .get("https://b.test/p").text("b")]
        #expect(
            thrown { try StubServer(stubs) }.hasSuffix(
                "Name the one to serve, with --origin https://b.test or StubServer's origin."))
        #expect(
            thrown { try StubServer(stubs, origin: "http://a.test") }
                == "No stub is for the origin http://a.test; did you mean https://a.test?")
        let chosen = try StubServer(stubs, origin: "https://a.test")
        defer { chosen.stop() }
        #expect(await URLSession.shared.fetch("\(chosen.url)/p") == "200 a")
    }

    @Test func aClosureThatThrowsIsA500AndFailsTheTest() async throws {
        try server.network.stub(.get("/a").respond { _ in throw CancellationError() })
        #expect(try await get("/a").hasPrefix("HTTP/1.1 500 "))
        #expect(
            try await CaughtFailures.of { server.stop() }.map { $0.message.hasPrefix("The closure of GET /a") } == [
                true
            ])
    }
}
