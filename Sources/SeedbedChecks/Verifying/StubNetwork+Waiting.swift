import SeedbedEngine

extension StubNetwork {
    /// Waits until the journal has `count` requests that match, earlier ones included, and returns that last one.
    ///
    /// After `timeout`, or once a launched app has ended, it fails the test at the caller's line and throws.
    ///
    /// ```swift
    /// let request = try await network.waitForRequest(.post("/posts"))
    /// ```
    @discardableResult
    public func waitForRequest(
        _ pattern: RequestPattern, count: Int = 1, timeout: Duration = .seconds(10), file: StaticString = #filePath,
        line: UInt = #line
    ) async throws -> StubRequest {
        let watch = try RequestWatch(self, pattern: pattern, count: count, at: CallSite(file, line))
        let isOver = await peer.wait(timeout: timeout, watch.probe) != nil
        return try watch.result(timeout: isOver ? nil : timeout, at: CallSite(file, line))
    }

    /// The same wait for a test that is not async. Requests are served meanwhile, and the main run loop turns.
    @available(*, noasync, message: "await the async form")
    @discardableResult
    public func waitForRequest(
        _ pattern: RequestPattern, count: Int = 1, timeout: Duration = .seconds(10), file: StaticString = #filePath,
        line: UInt = #line
    ) throws -> StubRequest {
        let watch = try RequestWatch(self, pattern: pattern, count: count, at: CallSite(file, line))
        let isOver = peer.block(timeout: timeout, watch.probe) != nil
        return try watch.result(timeout: isOver ? nil : timeout, at: CallSite(file, line))
    }

    /// Ends a wait that did not get what it expected. `timeout` is the time limit, if it was reached.
    func failWait(for expected: String, seen: Int, timeout: Duration?, near matcher: Matcher, at site: CallSite) throws
        -> Never
    {
        try Task.checkCancellation()
        let when =
            timeout.map { "within \(secondsText($0.inSeconds)) s" }
            ?? "before \(peer.read(\.ending) ?? "the network was closed")"
        let heading = "Expected \(expected) \(when), but saw \(seen)."
        throw failure(timeout == nil ? .appEnded : .timedOut, heading, near: matcher, at: site)
    }
}

/// Counts the requests that match a pattern, from the journal's first on.
private final class RequestWatch: Sendable {
    private let network: StubNetwork
    private let matcher: Matcher
    private let count: Int
    private let observer: Int
    /// The requests that match, or that might.
    private let found: Locked<[JournalEntry]>
    /// Why a request could not be compared, which ends the wait.
    private let problem: Locked<String?>

    init(_ network: StubNetwork, pattern: RequestPattern, count: Int, at site: CallSite) throws {
        guard count > 0 else {
            let message = "Cannot wait for \(count) requests. To show that none came, verify a count of 0."
            throw Reporter.error(.invalidInput, message, at: site)
        }
        let (matcher, found) = (try network.checkMatcher(for: pattern, at: site), Locked<[JournalEntry]>([]))
        let problem = Locked<String?>(nil)
        let take: @Sendable (JournalEntry) -> Void = { entry in
            do {
                guard problem.value == nil, try matcher.verdict(on: entry.request) != .mismatch else { return }
                found.withLock { $0.append(entry) }
            } catch {
                problem.exchange("\(error)")
            }
            network.peer.update { _ in }
        }
        let (observer, earlier, dropped) = network.engine.observe(Engine.Observer(onRequest: take))
        guard !dropped.mayInclude(matcher.mayMatch) else {
            network.engine.stopObserving(observer)
            let message = "Cannot wait for \(pattern). \(StubNetwork.droppedMessage(dropped.count))"
            throw Reporter.error(.verificationFailed, message, at: site)
        }
        for entry in earlier { take(entry) }
        self.network = network
        self.matcher = matcher
        self.count = count
        self.observer = observer
        self.found = found
        self.problem = problem
    }

    @Sendable func probe(_ peer: inout StubNetwork.Peer) -> Void? {
        found.withLock { $0.count } >= count || problem.value != nil || peer.isGone ? () : nil
    }

    /// - Parameter timeout: The time limit, if it was reached.
    func result(timeout: Duration?, at site: CallSite) throws -> StubRequest {
        network.engine.stopObserving(observer)
        if let cause = problem.value { throw matcher.undecidedFailure(cause, at: site) }
        let entries = found.value.sorted { $0.number < $1.number }
        if let hidden = try entries.prefix(count).first(where: {
            try matcher.verdict(on: $0.request, at: site) == .unknown
        }) {
            throw matcher.hiddenBodyFailure(hidden.request, at: site)
        }
        if entries.count >= count { return matcher.capturing(entries[count - 1].request) }
        let expected = "\(counted(count, "request")) for \(matcher.pattern)"
        try network.failWait(for: expected, seen: entries.count, timeout: timeout, near: matcher, at: site)
    }
}
