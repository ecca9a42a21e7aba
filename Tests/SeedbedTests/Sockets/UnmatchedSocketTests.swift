import SeedbedTesting
import TestSupport

/// Stands in for a real session, as Foundation on Linux has no WebSockets. Its sockets are those of another scope.
private struct RemoteSession: URLSessionProtocol {
    private let scope = Scope.current
    private let remote = MockURLSession()

    /// Runs `body` outside the scope that has `stubs`.
    static func with(_ stubs: Stubs, _ body: (RemoteSession) async throws -> Void) async throws {
        try await withStubs(stubs) { _ in
            let session = RemoteSession()
            try await Scope.$current.withValue(nil) { try await body(session) }
        }
    }

    func webSocketTask(with request: URLRequest) -> any URLSessionWebSocketTaskProtocol {
        Scope.$current.withValue(scope) { Config.urlSession.webSocketTask(with: request) }
    }

    func dataTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol { remote.dataTask(with: request, completionHandler: completionHandler) }

    func uploadTask(
        with request: URLRequest, from bodyData: Data?,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol { dataTask(with: request, completionHandler: completionHandler) }

    func uploadTask(
        with request: URLRequest, fromFile fileURL: URL,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol { dataTask(with: request, completionHandler: completionHandler) }

    func downloadTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol { remote.downloadTask(with: request, completionHandler: completionHandler) }
}

struct UnmatchedSocketTests {
    @Test func aMissFailsTheSocketAndTheTest() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs([.socket("ws://127.0.0.1:9/chats", line: 4)]) { _ in
                #expect(await Config.urlSession.opened().next() == "resourceUnavailable")
            }
        }
        #expect(
            failures.map(\.message) == [
                """
                No stub matches GET \(socketURL)
                Nearest: GET ws://127.0.0.1:9/chats (UnmatchedSocketTests.swift:4)
                  path: the request has "/chat", the stub wants "/chats"
                """
            ])
    }

    @Test func aRealSocketIsJournalledLive() async throws {
        let remote: Stubs = [.socket(socketURL).on("a", send: "b", close: 1000)]
        try await RemoteSession.with(remote) { real in
            let server = try LiveServer(Stubs(unmatched: .network))
            defer { _ = server.stop(site: CallSite(#filePath, #line)) }
            let task = Launch(seeds: server.variables).session(fallback: real).opened()
            try await task.send(.string("a"))
            #expect(await task.next() == "b")
            let socket = try await server.network.waitForSocket(socketURL, timeout: patience)
            #expect(try await socket.waitForClose(timeout: patience).code == 1000)
            #expect(socket.messages.map(\.message) == ["a", "b"])
        }
    }

    @Test(arguments: [Stubs(unmatched: .network), [.socket(socketURL).network()]])
    func aRealSocketIsJournalled(stubs: Stubs) async throws {
        let remote: Stubs = [
            .socket(socketURL).header("X-Real", "1").on("a", send: "b", after: .milliseconds(20))
                .on("bye", send: .data(Data([1])), close: 1001)
        ]
        try await RemoteSession.with(remote) { real in
            try await withStubs(stubs) { network in
                let task = Config.urlSession(fallback: real).opened()
                try await task.send(.string("a"))
                #expect(await task.next() == "b")
                try await task.send(.string("bye"))
                #expect(await task.next() == "[1]")
                #expect(await task.next() == "closed")
                #expect(task.closeCode == .goingAway)
                #expect(task.status == 101)

                let entry = try #require(network.journal.first)
                #expect(entry.reachedNetwork)
                #expect(entry.status == 101)
                #expect(entry.reply?.headers.value("X-Real") == "1")
                #expect(entry.messages.map(\.message) == ["a", "b", "bye", .data(Data([1]))])
                #expect(entry.messages.map(\.isFromApp) == [true, false, true, false])
                #expect(entry.messages[1].time >= .milliseconds(20))
                #expect(entry.socket?.closure?.code == 1001)
            }
        }
    }

    @Test func aRealRefusalIsJournalledWithoutWhatWasNeverSent() async throws {
        let remote: Stubs = [.socket(socketURL).status(401)]
        try await RemoteSession.with(remote) { real in
            try await withStubs(Stubs(unmatched: .network)) { network in
                let task = Config.urlSession(fallback: real).opened()
                task.send(.string("a")) { _ in }
                #expect(await task.next() == "badServerResponse")
                #expect(network.journal.map(\.status) == [401])
                #expect(network.journal.first?.messages == [])
            }
        }
    }

    /// Asks a session's protocol about a handshake as Apple's platforms do. Linux fails the task before it asks.
    private func takesHandshake(_ session: any URLSessionProtocol) throws -> Bool {
        var request = URLRequest(url: URL(string: socketURL.asHTTPURL)!)
        request.setValue("websocket", forHTTPHeaderField: "Upgrade")
        let door = try #require((session as? URLSession)?.configuration.protocolClasses?.first as? URLProtocol.Type)
        defer { withExtendedLifetime(session) {} }
        return door.canInit(with: request)
    }

    @Test(arguments: StubPlace.allCases, [Stubs(unmatched: .fail), Stubs([.socket(socketURL)], unmatched: .network)])
    func foundationsOwnTaskFailsTheTest(place: StubPlace, stubs: Stubs) async throws {
        let failures = try await CaughtFailures.of {
            try await place.run(stubs, door: .concrete) { session, network in
                let isTaken = try takesHandshake(session)
                #expect(isTaken)
                // Once a later request is answered, the test's process has all that came before.
                try network.stub(.get("/later"))
                #expect(await session.fetch("http://127.0.0.1:9/later") == "200")
            }
        }
        #expect(
            failures.last?.message
                == "The WebSocket to \(socketURL) is a task of a concrete URLSession, which cannot be stubbed. Open it "
                + "with Config.urlSession.webSocketTask(with:), or point it at a StubServer.")
    }

    @Test(arguments: StubPlace.allCases)
    func foundationsOwnTaskMayGoToTheNetwork(place: StubPlace) async throws {
        try await place.run(Stubs(unmatched: .network), door: .concrete) { session, network in
            let isTaken = try takesHandshake(session)
            #expect(!isTaken)
            #expect(network.journal.map(\.reachedNetwork) == [true])
        }
    }
}
