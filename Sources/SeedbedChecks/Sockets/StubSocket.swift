import SeedbedEngine

/// The server's end of a WebSocket that the app opened, for a test to drive. The stub's own script goes on meanwhile.
///
/// ```swift
/// let socket = try await network.waitForSocket("wss://chat.example.com/rooms/1")
/// try await socket.waitForMessage(.json(["type": "join"]))
/// try socket.send(.json(["text": "Welcome"]))
/// try socket.close(1001)
/// ```
///
/// Each `waitForMessage` looks after the message that the last one returned. Each wait has a blocking form for
/// XCUITest. Sockets that are open when the test ends are dropped.
public final class StubSocket: Sendable {
    /// The request that opened the socket.
    public let request: StubRequest
    let network: StubNetwork
    let tracked: TrackedSocket
    /// The number of the message at which the next wait starts to look.
    let cursor = Locked(0)

    init(_ tracked: TrackedSocket, request: StubRequest, network: StubNetwork) {
        self.tracked = tracked
        self.request = request
        self.network = network
    }

    /// The messages so far, of both directions, in order. Only the latest 20,000 are kept, and only 256 MiB of them.
    public var messages: [JournalMessage] { tracked.read(\.messages) }

    /// How the socket ended, or `nil` while it is open.
    public var closure: SocketClosure? { tracked.read(\.closure) }

    /// Sends the app a message, without waiting for it to be read. If the socket has ended, it fails the test.
    public func send(_ message: SocketMessage, file: StaticString = #filePath, line: UInt = #line) throws {
        try push(.message(message), to: "send a message on", at: CallSite(file, line))
    }

    /// Closes the socket, after the messages sent so far. If it has ended, it fails the test.
    public func close(_ code: Int = 1000, reason: String = "", file: StaticString = #filePath, line: UInt = #line)
        throws
    {
        try push(.close(code: code, reason: reason), to: "close", at: CallSite(file, line))
    }

    /// Loses the connection without a close frame, after the messages sent so far. If it has ended, it fails the test.
    public func drop(file: StaticString = #filePath, line: UInt = #line) throws {
        try push(.drop, to: "drop", at: CallSite(file, line))
    }

    /// Requires that the app has sent exactly `count` messages that match.
    public func verify(sent pattern: MessagePattern, count: Int = 1, file: StaticString = #filePath, line: UInt = #line)
        throws
    {
        let pattern = try encoded(pattern, at: CallSite(file, line))
        let log = tracked.read { $0 }
        let found: Int
        do {
            found = try log.messages.count { try $0.isFromApp && pattern.matches($0.message) }
        } catch {
            throw undecidedFailure(of: pattern, cause: "\(error)", at: CallSite(file, line))
        }
        guard found != count || log.droppedFromApp > 0 else { return }
        let heading = "Expected \(counted(count, "message")) with \(pattern) on \(name), but saw \(found)."
        throw failure(.verificationFailed, heading, near: pattern, at: CallSite(file, line))
    }

    var name: String { masked(url: request.url) }

    /// The pattern of a check, with its Swift values encoded as this socket's stubs would.
    func encoded(_ pattern: MessagePattern, at site: CallSite) throws -> MessagePattern {
        try Reporter.require(at: site) { try pattern.encoded(by: request.coding?.encoder) }
    }

    private func push(_ event: SocketEvent, to purpose: String, at site: CallSite) throws {
        try event.validate()
        guard !tracked.push(event) else { return }
        throw Reporter.error(.appEnded, "Cannot \(purpose) \(name): \(closure?.summary ?? "it has ended").", at: site)
    }

    func undecidedFailure(of pattern: MessagePattern, cause: String, at site: CallSite) -> any Error {
        Reporter.error(
            .verificationFailed, "Cannot tell which messages on \(name) have \(pattern): \(cause).", at: site)
    }

    /// Fails the test with `heading`, and the app's latest messages with what differs in each.
    func failure(_ code: SeedbedError.Code, _ heading: String, near pattern: MessagePattern, at site: CallSite)
        -> any Error
    {
        let log = tracked.read { $0 }
        let sent = log.messages.filter(\.isFromApp).map(\.message)
        var lines = [heading]
        if log.dropped > 0 {
            lines.append("The journal is full and has dropped the socket's oldest \(counted(log.dropped, "message")).")
        }
        lines.append(sent.isEmpty ? "The app has sent no message." : "The app's latest:")
        for message in sent.suffix(5) {
            lines.append("  \(message)")
            lines += pattern.differences(from: message).map { "    " + $0 }
        }
        return Reporter.error(code, lines.joined(separator: "\n"), at: site)
    }
}

extension SocketClosure {
    var summary: String {
        let side = isFromApp ? "the app" : "the server's side"
        return code == CloseCode.dropped ? "\(side) dropped it" : "\(side) closed it with \(code)"
    }
}
