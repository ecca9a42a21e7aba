import SeedbedEngine

// Each wait that reaches `timeout` fails the test at the caller's line, and throws.
extension StubSocket {
    /// Waits for a message of the app that matches, and returns it. It fails at once if the socket ends first.
    ///
    /// It looks at the messages after the one that the last wait returned, those already sent included.
    ///
    /// ```swift
    /// let join = try await socket.waitForMessage(.json(["type": "join"])).decode(Join.self)
    /// ```
    @discardableResult
    public func waitForMessage(
        _ pattern: MessagePattern = .any, timeout: Duration = .seconds(10), file: StaticString = #filePath,
        line: UInt = #line
    ) async throws -> SocketMessage {
        let pattern = try encoded(pattern, at: CallSite(file, line))
        let search = await network.peer.wait(timeout: timeout, probe(for: pattern))
        return try message(of: search, pattern: pattern, timeout: timeout, at: CallSite(file, line))
    }

    /// The same wait for a test that is not async.
    @available(*, noasync, message: "await the async form")
    @discardableResult
    public func waitForMessage(
        _ pattern: MessagePattern = .any, timeout: Duration = .seconds(10), file: StaticString = #filePath,
        line: UInt = #line
    ) throws -> SocketMessage {
        let pattern = try encoded(pattern, at: CallSite(file, line))
        let search = network.peer.block(timeout: timeout, probe(for: pattern))
        return try message(of: search, pattern: pattern, timeout: timeout, at: CallSite(file, line))
    }

    /// Waits until the socket has ended, and tells how.
    ///
    /// ```swift
    /// #expect(try await socket.waitForClose().code == 1001)
    /// ```
    @discardableResult
    public func waitForClose(timeout: Duration = .seconds(10), file: StaticString = #filePath, line: UInt = #line)
        async throws -> SocketClosure
    {
        let closure = await network.peer.wait(timeout: timeout) { _ in self.closure }
        return try require(closure, timeout: timeout, at: CallSite(file, line))
    }

    /// The same wait for a test that is not async.
    @available(*, noasync, message: "await the async form")
    @discardableResult
    public func waitForClose(timeout: Duration = .seconds(10), file: StaticString = #filePath, line: UInt = #line)
        throws
        -> SocketClosure
    {
        let closure = network.peer.block(timeout: timeout) { _ in self.closure }
        return try require(closure, timeout: timeout, at: CallSite(file, line))
    }

    private enum Search {
        case found(SocketMessage)
        case ended(SocketClosure)
        /// The journal has dropped a message of the app that was not looked at.
        case overtaken
        /// Why a message could not be compared.
        case undecided(String)
    }

    /// Looks at each message once, however often it is called.
    private func probe(for pattern: MessagePattern) -> @Sendable (inout StubNetwork.Peer) -> Search? {
        let next = Locked(cursor.value)
        return { [tracked, cursor] _ in
            while true {
                let start = max(next.value, cursor.value)
                let (number, entry, closure, isOvertaken) = tracked.read { log in
                    let number = max(start, log.dropped)
                    return (number, log[number], log.closure, start < log.droppedFromApp)
                }
                if isOvertaken { return .overtaken }
                guard let entry else { return closure.map(Search.ended) }
                next.exchange(number + 1)
                do {
                    guard entry.isFromApp, try pattern.matches(entry.message) else { continue }
                } catch {
                    return .undecided("\(error)")
                }
                cursor.exchange(number + 1)
                return .found(entry.message)
            }
        }
    }

    private func message(of search: Search?, pattern: MessagePattern, timeout: Duration, at site: CallSite) throws
        -> SocketMessage
    {
        let wanted = "Expected \(cursor.value == 0 ? "a" : "a further") message with \(pattern) on \(name)"
        switch search {
        case .found(let message):
            return message
        case .ended(let closure):
            throw failure(.appEnded, "\(wanted), but \(closure.summary).", near: pattern, at: site)
        case .overtaken:
            throw failure(.verificationFailed, "\(wanted), but the wait began too late.", near: pattern, at: site)
        case .undecided(let cause):
            throw undecidedFailure(of: pattern, cause: cause, at: site)
        case nil:
            try Task.checkCancellation()
            throw failure(.timedOut, "\(wanted) within \(secondsText(timeout.inSeconds)) s.", near: pattern, at: site)
        }
    }

    private func require(_ closure: SocketClosure?, timeout: Duration, at site: CallSite) throws -> SocketClosure {
        if let closure { return closure }
        try Task.checkCancellation()
        let message = "Expected \(name) to close within \(secondsText(timeout.inSeconds)) s, but it is open."
        throw Reporter.error(.timedOut, message, at: site)
    }
}
