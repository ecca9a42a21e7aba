#if HAS_ENGINE
import Foundation

/// Carries one response's events to one listener: in order, one at a time, and no faster than a rate if it has one.
/// Events wait until there is a listener.
package final class ResponseFeed: Sendable {
    package typealias Listener = @Sendable (ResponseEvent) -> Void

    private struct State {
        var events: ArraySlice<ResponseEvent> = []
        var listener: Listener?
        var isOver = false
        /// Whether a thread or the alarm has the job of delivering.
        var isDelivering = false
        /// Set while a piece of data waits for its time.
        var alarm: Alarm?
    }

    private let bytesPerSecond: Int?
    private let state = Locked(State())

    package init(bytesPerSecond: Int? = nil) { self.bytesPerSecond = bytesPerSecond }

    /// Whether it takes no more events: it has had its end, or nobody waits for them.
    var isOver: Bool { state.withLock { $0.isOver } }

    package func send(_ event: ResponseEvent) {
        enqueue(event)
        flush()
    }

    package func listen(_ listener: @escaping Listener) {
        state.withLock { if !$0.isOver || !$0.events.isEmpty { $0.listener = listener } }
        flush()
    }

    /// Drops the listener and all that is undelivered.
    package func close() { state.exchange(State(isOver: true)) }

    func enqueue(_ event: ResponseEvent) {
        state.withLock { state in
            guard !state.isOver else { return }
            state.events.append(event)
            state.isOver = event.isEnd
        }
    }

    func flush() {
        let isMine = state.withLock { state in
            defer { state.isDelivering = true }
            return !state.isDelivering
        }
        if isMine { deliver() }
    }

    private func deliver() {
        while let (event, listener) = state.withLock(takeNext) { listener(event) }
    }

    private func takeNext(_ state: inout State) -> (ResponseEvent, Listener)? {
        guard let listener = state.listener, var event = state.events.first else {
            state.isDelivering = false
            return nil
        }
        var rest = Data()
        if case .data(let data) = event, let rate = bytesPerSecond {
            let length = Playback.pieceLength(of: data.count, bytesPerSecond: rate)
            guard state.alarm != nil else {
                state.alarm = Alarm(at: .now().adding(seconds: Double(length) / Double(rate))) { self.deliver() }
                return nil
            }
            state.alarm = nil
            event = .data(Data(data.prefix(length)))
            rest = data.dropFirst(length)
        }
        if rest.isEmpty { state.events.removeFirst() } else { state.events[state.events.startIndex] = .data(rest) }
        // A slice keeps what was removed from it alive.
        if state.events.isEmpty { state.events = [] }
        if event.isEnd { state.listener = nil }
        return (event, listener)
    }
}
#endif
