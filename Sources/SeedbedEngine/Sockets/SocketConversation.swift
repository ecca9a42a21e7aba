#if HAS_ENGINE
/// The server's end of one WebSocket. It plays the script, takes what the test pushes, and tells the journal.
///
/// Events are delivered and journalled under its lock, so that both have one order.
final class SocketConversation: SocketLink {
    /// What is left of one list of steps, and when the first is due.
    private struct Timeline {
        let due: DispatchTime
        let steps: ArraySlice<SocketScript.Step>
    }

    private struct State {
        /// Set while the socket is open.
        var deliver: (@Sendable (SocketEvent) -> Void)?
        var isOver = false
        /// How many messages each rule has answered.
        var uses: [Int: Int] = [:]
        /// The earliest first.
        var timelines: ArraySlice<Timeline> = []
        var alarm: Alarm?
    }

    private let script: SocketScript
    private let tracked: TrackedSocket
    private let state = Locked(State())

    init(_ script: SocketScript, tracked: TrackedSocket) {
        self.script = script
        self.tracked = tracked
    }

    func open(headers: [Header], deliver: @escaping @Sendable (SocketEvent) -> Void) {
        state.withLock { state in
            guard state.deliver == nil else { return }
            guard !state.isOver, tracked.open(headers: headers, conversation: self) else { return deliver(.drop) }
            state.deliver = deliver
            play(script.open, answering: nil, &state)
        }
    }

    func report(_ event: SocketEvent, isFromApp: Bool) {
        state.withLock { state in
            guard state.deliver != nil else { return }
            record(event, isFromApp: isFromApp, &state)
            guard case .message(let message) = event else { return }
            do {
                guard let index = try rule(for: message, uses: state.uses) else { return }
                state.uses[index, default: 0] += 1
                play(script.replies[index].steps, answering: message, &state)
            } catch {
                tracked.fail("cannot answer \(message): \(error)")
                emit(.close(code: CloseCode.serverError, reason: "A stub's pattern cannot be matched"), &state)
            }
        }
    }

    /// Sends the app an event. Returns whether the socket was open.
    @discardableResult
    func push(_ event: SocketEvent) -> Bool { state.withLock { emit(event, &$0) } }

    private func rule(for message: SocketMessage, uses: [Int: Int]) throws -> Int? {
        lazy var json = JSON(parsing: message.data)
        return try script.replies.indices.first { index in
            let rule = script.replies[index]
            return try uses[index, default: 0] < rule.times ?? .max && rule.pattern.matches(message, json: json)
        }
    }

    /// A template that cannot be filled fails the test, and closes the socket as a server's own error would.
    private func play(_ steps: [SocketScript.Step], answering message: SocketMessage?, _ state: inout State) {
        do {
            schedule(
                try script.filling(steps, handshake: tracked.request, answering: message)[...], from: .now(), &state)
            playWhatIsDue(&state)
        } catch {
            tracked.fail("cannot answer \(message?.description ?? "the handshake"): \(error)")
            emit(.close(code: CloseCode.serverError, reason: "A stub's template cannot be filled"), &state)
        }
    }

    private func schedule(_ steps: ArraySlice<SocketScript.Step>, from start: DispatchTime, _ state: inout State) {
        guard let due = steps.first.map({ start.adding(seconds: $0.delay) }) else { return }
        let place = state.timelines.lastIndex { $0.due <= due }.map { $0 + 1 } ?? state.timelines.startIndex
        state.timelines.insert(Timeline(due: due, steps: steps), at: place)
    }

    private func playWhatIsDue(_ state: inout State) {
        while let next = state.timelines.first, next.due <= .now() {
            state.timelines.removeFirst()
            schedule(next.steps.dropFirst(), from: next.due, &state)
            if let step = next.steps.first { emit(step.event, &state) }
        }
        state.alarm = state.timelines.first.map { next in
            Alarm(at: next.due) { self.state.withLock { self.playWhatIsDue(&$0) } }
        }
    }

    /// The journal comes first, so that it has whatever the app has.
    @discardableResult
    private func emit(_ event: SocketEvent, _ state: inout State) -> Bool {
        guard let deliver = state.deliver else { return false }
        record(event, isFromApp: false, &state)
        deliver(event)
        return true
    }

    private func record(_ event: SocketEvent, isFromApp: Bool, _ state: inout State) {
        if case .close = event { state = State(isOver: true) }
        tracked.add(event, isFromApp: isFromApp)
    }
}
#endif
