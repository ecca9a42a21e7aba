import SeedbedTesting
import TestSupport

struct SocketDrivingTests {
    /// The messages of the failures that `body` causes with an open socket.
    private func failures(_ body: (any URLSessionWebSocketTaskProtocol, StubSocket) async throws -> Void) async throws
        -> [String]
    {
        try await CaughtFailures.of {
            try await withStubs([.socket(socketURL)]) { network in
                let task = Config.urlSession.opened()
                try await body(task, try await network.waitForSocket(socketURL, timeout: patience))
            }
        }.map(\.message)
    }

    @Test func aTestHoldsAConversation() async throws {
        try await withStubs([.socket("/rooms/{id}")]) { network in
            let task = Config.urlSession.opened("ws://127.0.0.1:9/rooms/7")
            let socket = try await network.waitForSocket("/rooms/{id}", timeout: patience)
            #expect(socket.request.pathParameters == ["id": "7"])
            for text in ["noise", #"{"n": 1}"#, #"{"n": 2}"#] { task.send(.string(text)) { _ in } }
            let any = MessagePattern.json(#"{"n": {"$any": true}}"#)
            #expect(try await socket.waitForMessage(any, timeout: patience).decode([String: Int].self) == ["n": 1])
            #expect(try await socket.waitForMessage(any, timeout: patience).decode([String: Int].self) == ["n": 2])
            try socket.send(.json(["ok": true]))
            #expect(await task.next() == #"{"ok":true}"#)
            try socket.verify(sent: any, count: 2)
            try socket.verify(sent: .json(["ok": true]), count: 0)

            task.cancel(with: .goingAway, reason: Data("bye".utf8))
            let closure = try await socket.waitForClose(timeout: patience)
            #expect(closure == SocketClosure(code: 1001, reason: "bye", isFromApp: true, time: closure.time))
        }
    }

    @Test func theBlockingWaitsWork() throws {
        try withStubs([.socket(socketURL)]) { network in
            let task = Config.urlSession.opened()
            task.send(.string("a")) { _ in task.cancel() }
            let socket = try network.waitForSocket(socketURL, timeout: patience)
            #expect(try socket.waitForMessage(timeout: patience) == "a")
            #expect(try socket.waitForClose(timeout: patience).code == 1005)
        }
    }

    @Test func messagesFromBeforeADropStillArrive() async throws {
        let failures = try await failures { task, socket in
            try socket.send("a")
            try socket.drop()
            #expect(await task.next() == "a")
            #expect(await task.next() == "dropped")
            #expect(task.closeCode == .invalid)
            try socket.send("b")
        }
        #expect(failures == ["Cannot send a message on \(socketURL): the server's side dropped it."])
    }

    @Test func aWaitThatTimesOutShowsWhatDiffers() async throws {
        let failures = try await failures { task, socket in
            try await task.send(.string(#"{"type": "leave"}"#))
            try await task.send(.string(#"{"password": "hunter2"}"#))
            try await socket.waitForMessage(.json(["type": "join"]), timeout: .milliseconds(10))
        }
        #expect(
            failures == [
                """
                Expected a message with the JSON {"type":"join"} on \(socketURL) within 0.01 s.
                The app's latest:
                  "{"type": "leave"}"
                    json $.type: the message has "leave", the test wants "join"
                  •••
                    json $.type: the message has none, the test wants "join"
                """
            ])
    }

    @Test func aWaitEndsWithTheSocket() async throws {
        let failures = try await failures { task, socket in
            task.cancel(with: .normalClosure, reason: nil)
            try await socket.waitForMessage("a", timeout: patience)
        }
        #expect(
            failures == [
                "Expected a message with the text \"a\" on \(socketURL), but the app closed it with 1000.\n"
                    + "The app has sent no message."
            ])
    }

    @Test func aVerificationThatNeedsADroppedMessageFails() async throws {
        let failures = try await failures { task, socket in
            try await task.send(.string("a"))
            for _ in 0..<Limits.journalEntries { try socket.send("") }
            #expect(socket.messages.count == Limits.journalEntries)
            try socket.verify(sent: "a", count: 0)
        }
        #expect(failures.first?.contains("has dropped the socket's oldest 1 message.") == true)
    }

    @Test func messagesCountAgainstTheJournalsBytes() async throws {
        try await withStubs([.get("/first"), .socket(socketURL)]) { network in
            #expect(await Config.urlSession.fetch("http://127.0.0.1:9/first") == "200")
            let task = Config.urlSession.opened()
            let socket = try await network.waitForSocket(socketURL, timeout: patience)
            // The messages share these bytes, so the test needs little memory.
            let message = SocketMessage.data(Data(count: Limits.bytes / 256 - 128))
            for _ in 0..<300 { try socket.send(message) }
            #expect(socket.messages.count == 256)
            #expect(network.journal.map(\.request.url) == [socketURL])
            task.cancel()
        }
    }

    @Test func aRefusedSocketIsNotWaitedFor() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs([.socket(socketURL, line: 3).status(503)]) { network in
                #expect(await Config.urlSession.opened().next() == "badServerResponse")
                try await network.waitForSocket(socketURL, timeout: .milliseconds(10))
            }
        }
        #expect(
            failures.map(\.message) == [
                """
                Expected 1 socket to open to \(socketURL) within 0.01 s, but saw 0.
                Matching:
                  1. GET \(socketURL) -> 503, GET \(socketURL) (SocketDrivingTests.swift:3)
                """
            ])
    }
}
