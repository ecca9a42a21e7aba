import SeedbedTesting
import TestSupport

/// The live protocol, with the app's side in this process.
final class WireTests: Sendable {
    let (gate, site) = (ResponseGate(), CallSite(#filePath, #line))
    let live: LiveServer
    let token: String

    init() throws {
        live = try LiveServer(
            Stubs([.get("/a").text("a"), .get("/held").text("held").held(by: gate)], unmatched: .fail))
        token = try #require(live.variables["SEEDBED_LIVE"]?.cut(at: ":").after)
    }

    deinit { _ = live.stop(site: site) }

    private func session(port: Int? = nil, token: String? = nil) -> any URLSessionProtocol {
        let environment = ["SEEDBED_LIVE": "\(port ?? Int(live.port)):\(token ?? self.token)"]
        return Launch(seeds: environment).session(fallback: MockURLSession())
    }

    private func answer(to data: Data) async throws -> String {
        try await onThread { [port = Int(live.port)] in
            let socket = try RawSocket(connectingTo: port)
            socket.write(data)
            return socket.readToEnd()
        }
    }

    @Test func aHeldResponseBlocksNoOther() async throws {
        let session = session()
        async let held = session.fetch("https://a.test/held")
        try await live.network.waitForRequest(.get("/held"), timeout: patience)
        #expect(await session.fetch("https://a.test/a") == "200 a")
        gate.release()
        #expect(await held == "200 held")
    }

    @Test func aHeldRequestFailsWhenTheTestEnds() async throws {
        async let held = session().fetch("https://a.test/held")
        try await live.network.waitForRequest(.get("/held"), timeout: patience)
        _ = live.stop(site: site)
        #expect(await held == "cannotConnectToHost")
    }

    @Test func aPeerWithoutTheTokenIsDropped() async throws {
        #expect(await session(token: "wrong").fetch("https://a.test/a") == "cannotConnectToHost")
        #expect(try await answer(to: Data("GET / HTTP/1.1\r\n\r\n".utf8)) == "")
        #expect(try await answer(to: Message.request(id: 1, StubRequest(method: "GET", url: "/a")).encoded[0]) == "")
        #expect(live.network.journal.isEmpty)
        #expect(live.attachmentProblem != nil)
    }

    @Test func anotherVersionIsRefusedWithTheFix() async throws {
        let reason =
            "the app speaks version 9 of the live protocol and the test version \(Message.version); build both with one release of Seedbed"
        #expect(try await answer(to: Message.hello(version: 9, token: token, client: "c").encoded[0]).hasSuffix(reason))
        #expect(live.attachmentProblem == "The app never attached: \(reason).")
    }

    /// The relay plays the system, which ends a suspended app's sockets.
    @Test func aLostConnectionIsMadeAnew() async throws {
        let (sockets, port) = (Locked<[Socket]>([]), live.port)
        let relay = try Listener { app in
            guard let test = try? Socket(connectingTo: port) else { return }
            sockets.withLock { $0.append(app) }
            let copy: @Sendable (Socket, Socket) -> Void = { from, to in
                let reader = ByteReader(from)
                while (try? to.write(reader.read(1))) != nil {}
            }
            startThread(named: "relay") { copy(test, app) }
            copy(app, test)
        }
        defer { relay.stop() }
        let session = session(port: Int(relay.port))
        async let held = session.fetch("https://a.test/held")
        try await live.network.waitForRequest(.get("/held"), timeout: patience)
        for socket in sockets.value { socket.end() }
        #expect(await held == "networkConnectionLost")
        #expect(await session.fetch("https://a.test/a") == "200 a")
        try live.network.verify(.get("/held"), count: 1)
    }

    @Test func aFramePastTheLimitIsRefusedBeforeItIsRead() {
        let message = thrown { try Message(from: ByteReader(Data([0, 0, 0, 2, 0xFF, 0xFF, 0xFF, 0xFF]))) }
        #expect(message == "a frame is too large: 4294967295 bytes, over the limit of 256 MiB (268435456 bytes)")
    }

    @Test func whereListeningIsForbiddenTheErrorSaysWhatToDo() {
        let message = Listener.failure(EPERM, port: 0).message
        #expect(message.contains("com.apple.security.network.server"))
        #expect(message.hasSuffix("needs no socket."))
    }
}
