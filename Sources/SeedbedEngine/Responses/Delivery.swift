#if HAS_ENGINE
/// Hands one answer's events to one listener: in order, one at a time, and each when it is due. Every door, a test's
/// stream and a changed real answer use it. Events wait until there is a listener.
package final class Delivery: Sendable {
    package typealias Listener = @Sendable (ResponseEvent) -> Void

    /// How long a listener waits before the answer ends with `error`.
    package struct Timeout: Sendable {
        /// The most seconds between two events.
        let silence: Double
        let deadline: DispatchTime
        let error: @Sendable () -> any Error

        package init(silence: Double, deadline: DispatchTime, error: @escaping @Sendable () -> any Error) {
            self.silence = silence
            self.deadline = deadline
            self.error = error
        }
    }

    private struct State {
        var events = EventQueue()
        /// When the latest event was due. Counting from here keeps a late timer from delaying all that follows.
        var clock = DispatchTime.now()
        var listener: Listener?
        var timeout: Timeout?
        var isOver = false
        /// Whether a thread is calling the listener.
        var isDelivering = false
        var alarm: Alarm?
    }

    private let state: Locked<State>

    /// A delivery of `events`, whose first pause counts from `start`, and then of whatever is sent.
    package init(_ events: EventQueue = EventQueue(), from start: DispatchTime = .now()) {
        state = Locked(State(events: events, clock: start))
    }

    /// Whether it takes no more events: it has had its end, or nobody waits for them.
    package var isOver: Bool { state.withLock { $0.isOver } }

    package func send(_ event: ResponseEvent) {
        enqueue(event)
        flush()
    }

    package func listen(timeout: Timeout? = nil, _ listener: @escaping Listener) {
        state.withLock { state in
            guard !state.isOver || state.events.nextPause != nil else { return }
            state.listener = listener
            state.timeout = timeout
        }
        flush()
    }

    /// Hands over the next bytes one at a time.
    package func trickle(bytes: Int) { state.withLock { $0.events.trickledBytes = bytes } }

    /// Drops the listener and all that is undelivered.
    package func close() { state.exchange(State(isOver: true)) }

    package func enqueue(_ event: ResponseEvent) {
        state.withLock { state in
            guard !state.isOver else { return }
            if state.events.nextPause == nil { state.clock = .now() }
            state.events.append(event)
            state.isOver = event.isEnd
        }
    }

    /// Delivers what is due, unless another thread is doing so.
    package func flush() {
        let isBusy = state.withLock { state in
            defer { state.isDelivering = true }
            return state.isDelivering
        }
        guard !isBusy else { return }
        while let (event, listener) = state.withLock(nextDue) { listener(event) }
    }

    /// The event to deliver now. If there is none, it sets the alarm for the next event or the timeout.
    private func nextDue(_ state: inout State) -> (ResponseEvent, Listener)? {
        let due = state.events.nextPause.map(state.clock.adding) ?? .distantFuture
        let limit = state.timeout.map { min(state.clock.adding(seconds: $0.silence), $0.deadline) } ?? .distantFuture
        let time = min(due, limit)
        guard let listener = state.listener, time <= .now() else {
            state.alarm = state.listener == nil || time == .distantFuture ? nil : Alarm(at: time) { self.flush() }
            state.isDelivering = false
            return nil
        }
        let event = due <= limit ? state.events.removeFirst() : .end(state.timeout?.error())
        state.clock = time
        if event.isEnd { state = State(isOver: true, isDelivering: true) }
        return (event, listener)
    }
}
#endif
