import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct SocketTaskTests {
    @Test(arguments: ClientDoor.allCases)
    func aStubGreetsRepliesAndCloses(door: ClientDoor) async throws {
        let stub = Stub.socket(socketURL).send("hello").send(.data(Data([1])), after: .milliseconds(5))
            .on(.json(["type": "ping"]), send: "first", times: 1).on(.json(["type": "ping"]), send: "later")
            .on(.text(glob: "by*"), send: "farewell", close: 1001)
        try await withStubs([stub]) { network in
            let task = door.session().opened()
            #expect(await task.next() == "hello")
            #expect(await task.next() == "[1]")
            try await task.send(.string("no reply"))
            try await task.send(.string(#"{"type": "ping", "id": 1}"#))
            try await task.send(.data(Data(#"{"type": "ping"}"#.utf8)))
            try await task.send(.string("bye"))
            #expect(await task.next() == "first")
            #expect(await task.next() == "later")
            #expect(task.closeCode == .invalid)
            #expect(await task.next() == "farewell")
            #expect(await task.next() == "closed")
            #expect(task.closeCode == .goingAway)
            #expect(task.state == .completed)
            #expect(task.status == 101)
            await #expect(throws: POSIXError.self) { try await task.send(.string("late")) }

            let entry = try #require(network.journal.first)
            #expect(entry.status == 101)
            #expect(entry.messages.map(\.isFromApp) == [false, false, true, true, false, true, false, true, false])
            #expect(entry.messages[1].time >= .milliseconds(5))
        }
    }

    @Test func aLateGreetingHoldsUpNoReply() async throws {
        try await withStubs([.socket(socketURL).send("late", after: .seconds(3600)).on("a", send: "b")]) { _ in
            let task = Config.urlSession.opened()
            try await task.send(.string("a"))
            #expect(await task.next() == "b")
        }
    }

    @Test func callsBeforeTheHandshakeWaitForItInOrder() async throws {
        let gate = ResponseGate()
        try await withStubs([.socket(socketURL).held(by: gate)]) { network in
            let task = ClientDoor.direct.session().webSocketTask(with: URL(string: socketURL)!)
            for number in 0..<50 { task.send(.string("\(number)")) { _ in } }
            #expect(task.state == .suspended)
            task.resume()
            task.resume()
            try await network.waitForRequest(.socket(socketURL), timeout: patience)
            #expect(network.journal.map(\.status) == [nil])
            gate.release()
            #expect(await withCheckedContinuation { done in task.sendPing { done.resume(returning: $0 == nil) } })
            #expect(network.journal.first?.messages.map(\.message) == (0..<50).map { "\($0)" })
        }
    }

    @Test(arguments: [
        (Stub.socket(socketURL).status(403), "badServerResponse", 403),
        (Stub.get("/chat").text("a page"), "badServerResponse", 200),
        (Stub.socket(socketURL).error(.cannotFindHost), "cannotFindHost", nil),
        (Stub.route("/**?*").error(.notConnectedToInternet), "notConnectedToInternet", nil),
    ])
    func aHandshakeIsRefused(stub: Stub, error: String, status: Int?) async throws {
        try await withStubs([stub]) { network in
            let task = Config.urlSession.opened()
            #expect(await task.next() == error)
            #expect(task.status == status)
            #expect(network.journal.map(\.status) == [status])
        }
    }

    @Test(arguments: [Stub.socket(socketURL).hang(), .socket(socketURL).delay(.seconds(3600))])
    func aHandshakeTimesOut(stub: Stub) async throws {
        try await withStubs([stub]) { network in
            var request = URLRequest(url: URL(string: socketURL)!)
            request.timeoutInterval = 0.02
            let task = Config.urlSession.webSocketTask(with: request)
            task.resume()
            #expect(await task.next() == "timedOut")
            #expect(network.journal.map(\.error?.code) == [.timedOut])
        }
    }

    @Test func cancellingEndsAHandshake() async throws {
        try await withStubs([.socket(socketURL).hang()]) { network in
            let task = ClientDoor.direct.session().opened()
            try await network.waitForRequest(.socket(socketURL), timeout: patience)
            task.cancel()
            #expect(await task.next() == "cancelled")
            #expect(network.journal.map(\.error?.code) == [.cancelled])
        }
    }

    @Test func aMessageOverTheTasksLimitFailsIt() async throws {
        try await withStubs([.socket(socketURL).send(.data(Data(count: (1 << 20) + 1)))]) { network in
            #expect(await Config.urlSession.opened().next() == "too long")
            let socket = try await network.waitForSocket(socketURL, timeout: patience)
            #expect(socket.closure?.code == 1009)
        }
    }

    @Test func theHandshakeHasHeadersCookiesAndASubprotocol() async throws {
        let url = "wss://127.0.0.1:9/chat"
        let stubs: Stubs = [
            .get("/login").header("Set-Cookie", "id=1; Secure"),
            .socket(url).protocols("v2").header("Set-Cookie", "seen=1").send("hi"),
        ]
        try await withStubs(stubs) { network in
            let configuration = URLSessionConfiguration.ephemeral
            configuration.httpAdditionalHeaders = ["X-App": "1"]
            let session = ClientDoor.direct.session(configuration)
            #expect(await session.fetch("https://127.0.0.1:9/login") == "200")
            let task = session.opened(url, protocols: ["v1", "v2"])
            #expect(await task.next() == "hi")
            #expect((task.response as? HTTPURLResponse)?.value(forHTTPHeaderField: "Sec-WebSocket-Protocol") == "v2")
            try network.verify(.socket(url).matching(header: "Cookie", "id=1").matching(header: "X-App", "1"))
            #expect(await session.fetch("https://127.0.0.1:9/login") == "200")
            try network.verify(.get("/login").matching(header: "Cookie", "seen=1"))
        }
    }

    @Test func aClosureCanAcceptASocket() async throws {
        let stub = Stub.socket("/rooms/{id}").respond { .socket.send("room \($0.pathParameters["id"] ?? "")") }
        try await withStubs([stub]) { _ in
            #expect(await Config.urlSession.opened("ws://127.0.0.1:9/rooms/7").next() == "room 7")
        }
    }

    @Test func aHandlerRunsInTheScopeOfItsTask() async throws {
        try await withStubs([.socket(socketURL).send("hi")]) { network in
            let task = Config.urlSession.opened()
            let seen = await withCheckedContinuation { done in
                task.receive { _ in done.resume(returning: try? StubNetwork.current) }
            }
            #expect(seen === network)
        }
    }

    @Test func theEndOfAScopeDropsItsSockets() async throws {
        let task = try await withStubs([.socket(socketURL)]) { network in
            let task = Config.urlSession.opened()
            try await network.waitForSocket(socketURL, timeout: patience)
            return task
        }
        #expect(await task.next() == "dropped")
    }

    @Test func theSessionsDelegateIsTold() async throws {
        final class Delegate: NSObject, URLSessionWebSocketDelegate, Sendable {
            let calls = Monitor<[String]>([])

            func urlSession(_: URLSession, webSocketTask: URLSessionWebSocketTask, didOpenWithProtocol name: String?) {
                calls.update { $0.append("open \(name ?? "")") }
            }

            func urlSession(
                _: URLSession, webSocketTask: URLSessionWebSocketTask,
                didCloseWith code: URLSessionWebSocketTask.CloseCode, reason: Data?
            ) {
                calls.update { $0.append("close \(code.rawValue) \(String(lossy: reason ?? Data()))") }
            }

            func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
                calls.update { $0.append("complete \(error == nil)") }
            }
        }
        try await withStubs([.socket(socketURL).close(1008, reason: "no")]) { _ in
            let delegate = Delegate()
            _ = ClientDoor.direct.session(delegate: delegate).opened(protocols: ["v1"])
            let calls = await delegate.calls.wait(timeout: patience) { $0.count == 3 ? $0 : nil }
            #expect(calls == ["open v1", "close 1008 no", "complete true"])
        }
    }

    @Test func aRealSessionGivesItsOwnTask() {
        let session: any URLSessionProtocol = URLSession.shared
        #expect(session.webSocketTask(with: URL(string: socketURL)!) is URLSessionWebSocketTask)
    }

    @Test func aCallOnAConcreteSessionStillGivesFoundationsType() {
        let task = URLSession.shared.webSocketTask(with: URL(string: socketURL)!)
        #expect(type(of: task) == URLSessionWebSocketTask.self)
    }

    @Test func aSessionWithoutSocketsSaysSo() async {
        #expect(
            await thrown { try await MockURLSession().opened().receive() }
                == "unsupportedURL: MockURLSession has no WebSockets. Give it the webSocketTask(with:) of URLSessionProtocol."
        )
    }
}
