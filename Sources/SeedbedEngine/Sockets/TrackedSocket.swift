#if HAS_ENGINE
/// A WebSocket's place in the journal. It stays readable after the journal has dropped it.
package struct TrackedSocket: Sendable {
    let tracked: TrackedRequest
    let engine: Engine

    package var request: StubRequest { engine.journal.withLock { _ in tracked.entry.request } }

    package func read<Value>(_ body: (SocketLog) -> Value) -> Value {
        engine.journal.withLock { _ in body(tracked.entry.socket ?? SocketLog()) }
    }

    /// Sends the app an event. Returns whether the socket was open.
    @discardableResult
    package func push(_ event: SocketEvent) -> Bool {
        engine.journal.withLock { _ in tracked.conversation }?.push(event) ?? false
    }

    /// Fails the test at the stub's line. A seeded app has no test to tell, and prints it.
    func fail(_ problem: String) {
        let stub = engine.journal.withLock { _ in tracked.entry.stub } ?? "The stub"
        let message = printable("\(stub) \(problem)")
        if engine.keepsJournal { engine.note(message, at: tracked.site) } else { warn(message) }
    }

    /// Returns false if the request has ended meanwhile, or its engine has.
    func open(headers: [Header], conversation: SocketConversation) -> Bool {
        guard engine.tracksRequests else { return true }
        return change { journal in
            guard tracked.isOutstanding, journal.refusal == nil else { return false }
            _ = tracked.add(.head(Reply(switchingWith: headers)))
            tracked.entry.socket = SocketLog()
            tracked.conversation = conversation
            return true
        }
    }

    func add(_ event: SocketEvent, isFromApp: Bool) {
        guard engine.tracksRequests else { return }
        change { journal in
            switch event {
            case .message(var message):
                guard engine.keepsJournal else { return }
                message.coding = tracked.entry.request.coding
                let before = tracked.entry.socket?.cost ?? 0
                tracked.entry.socket?.append(JournalMessage(message, isFromApp: isFromApp, time: tracked.elapsed))
                journal.charge(tracked, (tracked.entry.socket?.cost ?? 0) - before)
            case .close(let code, let reason):
                tracked.conversation = nil
                tracked.entry.socket?.closure = SocketClosure(
                    code: code, reason: reason, isFromApp: isFromApp, time: tracked.elapsed)
            }
        } then: {
            if case .close = event { tracked.report(.end(nil)) }
        }
    }

    /// Runs `body` under the lock and `then` outside it, before those who wait for a socket are woken.
    private func change<Value>(_ body: (Journal) -> Value, then: () -> Void = {}) -> Value {
        let (value, watchers) = engine.journal.withLock { (body($0), $0.allSocketWatchers) }
        then()
        for watcher in watchers { watcher() }
        return value
    }
}

extension Engine {
    /// The journal's sockets that have opened, in the order of their requests.
    package var sockets: [TrackedSocket] {
        journal.withLock { $0.log.requests.filter { $0.entry.socket != nil } }
            .map { TrackedSocket(tracked: $0, engine: self) }
    }

    /// Calls `watcher` outside the lock whenever a socket opens, carries a message or ends. It replaces an earlier one.
    package func watchSockets(_ watcher: @escaping @Sendable () -> Void) {
        journal.withLock { $0.socketWatcher = watcher }
    }

    /// The link for a socket that a stub accepts, or that goes to the network and is journalled.
    func link(for outcome: Outcome, of tracked: TrackedRequest) -> SocketConversation? {
        let socket = TrackedSocket(tracked: tracked, engine: self)
        if case .socket(let script, _) = outcome.kind { return SocketConversation(script, tracked: socket) }
        guard outcome.alteration != nil, tracksRequests, tracked.entry.request.isSocket else { return nil }
        return SocketConversation(SocketScript(), tracked: socket)
    }
}

extension JournalEntry {
    /// The messages of a WebSocket so far, of both directions. Only the latest 20,000 are kept, and only 256 MiB.
    ///
    /// ```swift
    /// let sent = network.journal.flatMap(\.messages).filter(\.isFromApp)
    /// ```
    public var messages: [JournalMessage] { socket?.messages ?? [] }
}
#endif
