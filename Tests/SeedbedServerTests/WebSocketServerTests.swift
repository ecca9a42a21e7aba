import SeedbedTesting
import TestSupport

/// A client that spells its own frames, so that it shares no code with the server.
private struct RawClient: Sendable {
    let socket: RawSocket
    let head: String

    init(_ server: StubServer, path: String = "/chat", headers: [String: String] = [:]) async throws {
        let standard = [
            "Host": "127.0.0.1", "Upgrade": "WebSocket", "Connection": "keep-alive, Upgrade",
            "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==", "Sec-WebSocket-Version": "13",
        ]
        let lines = standard.merging(headers) { $1 }.map { "\($0): \($1)\r\n" }
        let socket = try RawSocket(connectingTo: server.url.port ?? 0)
        socket.write("GET \(path) HTTP/1.1\r\n\(lines.joined())\r\n")
        self.socket = socket
        head = try await onThread { socket.read(through: "\r\n\r\n") ?? "" }
    }

    static func frame(_ first: UInt8, _ payload: some Collection<UInt8>) -> [UInt8] {
        let mask: [UInt8] = [9, 8, 7, 6]
        return [first, 128 | UInt8(payload.count)] + mask + payload.enumerated().map { $1 ^ mask[$0 % 4] }
    }

    func send(_ bytes: [UInt8]) { socket.write(Data(bytes)) }

    /// The first byte and the payload of a short frame, or nothing at the stream's end.
    func next() async throws -> [UInt8] {
        try await onThread {
            guard let head = socket.read(count: 2) else { return [] }
            return [head[0]] + (socket.read(count: Int(head[1])) ?? Data())
        }
    }
}

// A frame's first byte. Without `last`, more fragments follow.
private let last: UInt8 = 128
private let text: UInt8 = 1
private let binary: UInt8 = 2
private let closing: UInt8 = 8
private let ping: UInt8 = 9
private let pong: UInt8 = 10

private let badFrames: [(bytes: [UInt8], code: Int)] = [
    ([last | text, 1, 65], 1002),
    (RawClient.frame(last | 64 | text, []), 1002),
    (RawClient.frame(last | 3, []), 1002),
    (RawClient.frame(last | 11, []), 1002),
    (RawClient.frame(ping, []), 1002),
    ([last | ping, 128 | 126, 0, 126], 1002),
    (RawClient.frame(last, [65]), 1002),
    (RawClient.frame(text, [65]) + RawClient.frame(last | text, [65]), 1002),
    ([last | binary, 128 | 126, 0, 5], 1002),
    ([last | binary, 255, 128, 0, 0, 0, 0, 0, 0, 0], 1002),
    (RawClient.frame(last | closing, [3]), 1002),
    (RawClient.frame(last | closing, [3, 237]), 1002),
    (RawClient.frame(last | closing, [3, 232, 255]), 1007),
    (RawClient.frame(last | text, [237, 160, 128]), 1007),
    (RawClient.frame(text, [195]) + RawClient.frame(last, []), 1007),
    ([last | binary, 255, 0, 0, 0, 0, 16, 0, 0, 1], 1009),
]

@Suite(.serialized)
struct WebSocketServerTests {
    let server: StubServer

    init() throws {
        server = try StubServer([
            .socket("wss://chat.example.com/chat").protocols("v2").header("X-Room", "1").on("é!", send: "joined"),
            .get("https://chat.example.com/chat").text("the page"),
            .socket("/closed").status(403),
            .socket("/real").network(),
        ])
    }

    @Test func theHandshakeIsThatOfTheRFC() async throws {
        let offers = ["Sec-WebSocket-Protocol": "v1, v2", "Sec-WebSocket-Extensions": "permessage-deflate"]
        #expect(
            try await RawClient(server, headers: offers).head.components(separatedBy: "\r\n") == [
                "HTTP/1.1 101 Switching Protocols", "Upgrade: websocket", "Connection: Upgrade",
                "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=", "X-Room: 1", "Sec-WebSocket-Protocol: v2", "", "",
            ])
    }

    @Test func aPlainRequestForTheSamePathGetsItsOwnStub() async throws {
        #expect(await URLSession.shared.fetch("\(server.url)/chat") == "200 the page")
    }

    @Test(arguments: [
        ("/closed", [:], 403), ("/none", [:], 404), ("/real", [:], 502), ("/chat", ["Sec-WebSocket-Version": "8"], 426),
        ("/chat", ["Sec-WebSocket-Key": "AAAA"], 400), ("/chat", ["Connection": "close"], 400),
        ("/chat", ["Origin": "https://other.example"], 403), ("/chat", ["Origin": "http://localhost:3000"], 101),
    ])
    func aHandshakeGetsItsStatus(path: String, headers: [String: String], status: Int) async throws {
        server.network.allowMisses()
        #expect(try await RawClient(server, path: path, headers: headers).head.hasPrefix("HTTP/1.1 \(status) "))
    }

    @Test func aProxyForwardsNoSocket() async throws {
        let real = try RealServer()
        let proxy = try StubServer(proxy: real.origin)
        defer { proxy.stop() }
        #expect(try await RawClient(proxy).head.hasPrefix("HTTP/1.1 502 "))
        #expect(proxy.network.journal.map(\.error?.code) == [.unsupportedURL])
    }

    @Test func anOriginStandsForItsSocketsToo() async throws {
        let stubs: Stubs = [.socket("wss://a.test/chat").send("a"), .socket("wss://b.test/chat").send("b")]
        for origin in ["https://b.test", "wss://b.test"] {
            let server = try StubServer(stubs, origin: origin)
            defer { server.stop() }
            #expect(try await RawClient(server).next() == [last | text] + "b".utf8)
        }
    }

    @Test func aPingBetweenFragmentsIsAnsweredAndTheFragmentsAreJoined() async throws {
        let client = try await RawClient(server)
        let bytes = Array("é!".utf8)
        client.send(RawClient.frame(text, bytes[..<1]) + RawClient.frame(last | ping, [7]))
        #expect(try await client.next() == [last | pong, 7])
        client.send(RawClient.frame(last, bytes[1...]))
        #expect(try await client.next() == [last | text] + "joined".utf8)
        #expect(server.network.journal.first?.messages.map(\.message) == ["é!", "joined"])
    }

    @Test func theClientsCloseIsEchoed() async throws {
        let client = try await RawClient(server)
        client.send(RawClient.frame(last | closing, [15, 160] + "bye".utf8))
        #expect(try await client.next() == [last | closing, 15, 160] + "bye".utf8)
        #expect(try await client.next() == [])
        let closure = try await server.network.waitForSocket("/chat").waitForClose(timeout: patience)
        #expect(closure == SocketClosure(code: 4000, reason: "bye", isFromApp: true, time: closure.time))
    }

    @Test func theTestPushesAndCloses() async throws {
        let client = try await RawClient(server)
        let socket = try await server.network.waitForSocket("/chat", timeout: patience)
        try socket.send(.data(Data([0, 255])))
        try socket.close(1001)
        #expect(try await client.next() == [last | binary, 0, 255])
        #expect(try await client.next() == [last | closing, 3, 233])
        client.send(RawClient.frame(last | closing, [3, 233]))
        #expect(try await client.next() == [])
    }

    @Test func aDropSendsWhatCameBeforeAndNoCloseFrame() async throws {
        let client = try await RawClient(server)
        let socket = try await server.network.waitForSocket("/chat", timeout: patience)
        try socket.send("a")
        try socket.drop()
        #expect(try await client.next() == [last | text] + "a".utf8)
        #expect(try await client.next() == [])
    }

    @Test func aClientThatVanishesHasDroppedTheSocket() async throws {
        try await RawClient(server).socket.shutDown()
        let socket = try await server.network.waitForSocket("/chat", timeout: patience)
        #expect(try await socket.waitForClose(timeout: patience).code == 1006)
    }

    @Test(arguments: badFrames)
    func aBadFrameClosesWithItsCode(bytes: [UInt8], code: Int) async throws {
        let client = try await RawClient(server)
        client.send(bytes)
        #expect(try await client.next().prefix(3) == [last | closing, UInt8(code >> 8), UInt8(code & 255)])
        #expect(server.network.journal.first?.socket?.closure?.code == code)
    }

    @Test func theLimitCountsAllFragments() throws {
        let bytes = RawClient.frame(binary, [1, 2, 3]) + RawClient.frame(last, [4, 5, 6])
        var reader = FrameReader(ByteReader(Data(bytes)), limit: 5)
        do {
            Issue.record("It read \(try reader.next()).")
        } catch let violation as FrameReader.Violation {
            #expect(violation.code == 1009)
        }
    }

    @Test(arguments: [
        (125, [125]), (126, [126, 0, 126]), (65535, [126, 255, 255]), (65536, [127, 0, 0, 0, 0, 0, 1, 0, 0]),
    ])
    func aLengthIsWrittenInItsShortestForm(count: Int, length: [UInt8]) {
        #expect(Frame.event(.message(.data(Data(count: count)))).encoded.head == Data([last | binary] + length))
    }
}
