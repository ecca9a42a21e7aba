import SeedbedEngine

extension StubNetwork {
    /// Waits until the app has opened `count` WebSockets to `url`, earlier ones included, and returns that last one.
    ///
    /// It takes any query if `url` names none. A refused handshake does not count. After `timeout`, or once a launched
    /// app has ended, it fails the test at the caller's line and throws.
    ///
    /// ```swift
    /// try await network.waitForSocket("/live").drop()
    /// let reconnected = try await network.waitForSocket("/live", count: 2)
    /// ```
    @discardableResult
    public func waitForSocket(
        _ url: String, count: Int = 1, timeout: Duration = .seconds(10), file: StaticString = #filePath,
        line: UInt = #line
    ) async throws -> StubSocket {
        let site = CallSite(file, line)
        let watch = try SocketWatch(self, pattern: .socket(url, file: file, line: line), count: count, at: site)
        let isOver = await peer.wait(timeout: timeout, watch.probe) != nil
        return try watch.result(timeout: isOver ? nil : timeout, at: site)
    }

    /// The same wait for a test that is not async.
    @available(*, noasync, message: "await the async form")
    @discardableResult
    public func waitForSocket(
        _ url: String, count: Int = 1, timeout: Duration = .seconds(10), file: StaticString = #filePath,
        line: UInt = #line
    ) throws -> StubSocket {
        let site = CallSite(file, line)
        let watch = try SocketWatch(self, pattern: .socket(url, file: file, line: line), count: count, at: site)
        let isOver = peer.block(timeout: timeout, watch.probe) != nil
        return try watch.result(timeout: isOver ? nil : timeout, at: site)
    }
}

/// Counts the opened sockets that match a pattern.
private struct SocketWatch: Sendable {
    private let network: StubNetwork
    private let matcher: Matcher
    private let count: Int

    init(_ network: StubNetwork, pattern: RequestPattern, count: Int, at site: CallSite) throws {
        guard count > 0 else {
            let message = "Cannot wait for \(count) sockets. To show that none came, verify a count of 0."
            throw Reporter.error(.invalidInput, message, at: site)
        }
        self.network = network
        self.count = count
        matcher = try network.checkMatcher(for: pattern, at: site)
        network.engine.watchSockets { [peer = network.peer] in peer.update { _ in } }
    }

    private var found: [TrackedSocket] { network.engine.sockets.filter { matcher.matches(ParsedRequest($0.request)) } }

    @Sendable func probe(_ peer: inout StubNetwork.Peer) -> Void? {
        found.count >= count || peer.isGone ? () : nil
    }

    /// - Parameter timeout: The time limit, if it was reached.
    func result(timeout: Duration?, at site: CallSite) throws -> StubSocket {
        let found = found
        if let socket = found.dropFirst(count - 1).first {
            return StubSocket(socket, request: matcher.capturing(socket.request), network: network)
        }
        let expected = "\(counted(count, "socket")) to open to \(masked(url: matcher.pattern.url))"
        try network.failWait(for: expected, seen: found.count, timeout: timeout, near: matcher, at: site)
    }
}
