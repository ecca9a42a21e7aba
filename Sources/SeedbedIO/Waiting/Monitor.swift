import SeedbedEngine

/// State that threads change, and that a task or a thread can wait on with a time limit.
package final class Monitor<State>: Sendable {
    /// One wait that has not ended.
    private struct Waiter {
        /// Looks at the state under the lock. If the wait is over, it returns a closure that wakes the caller, which
        /// must run outside the lock.
        let check: (inout State) -> (() -> Void)?
        /// Wakes the caller with `nil`, after a timeout or a cancellation.
        let giveUp: () -> Void
    }

    private let guarded: Locked<(state: State, waiters: [Int: Waiter], lastID: Int)>

    package init(_ state: State) { guarded = Locked((state, [:], 0)) }

    package func read<Value>(_ body: (State) -> Value) -> Value { guarded.withLock { body($0.state) } }

    /// Changes the state, and ends each wait whose condition now holds.
    @discardableResult
    package func update<Value>(_ change: (inout State) -> Value) -> Value {
        var wakers: [() -> Void] = []
        let value = guarded.withLock { guarded in
            let value = change(&guarded.state)
            for id in guarded.waiters.keys.sorted() {
                guard let waiter = guarded.waiters[id], let wake = waiter.check(&guarded.state) else { continue }
                guarded.waiters[id] = nil
                wakers.append(wake)
            }
            return value
        }
        for wake in wakers { wake() }
        return value
    }

    /// The first value that `probe` gives, or `nil` after `timeout`. `probe` runs under the lock, after each change.
    ///
    /// - Parameter isCancellable: Whether cancelling the task ends the wait, with `nil`.
    @discardableResult
    package func wait<Value: Sendable>(
        timeout: Duration, isCancellable: Bool = true, _ probe: @escaping @Sendable (inout State) -> Value?
    ) async -> Value? {
        let id = newID()
        let alarm = Locked<Alarm?>(nil)
        defer { alarm.exchange(nil) }
        return await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                guard startWait(id, probe, finish: { continuation.resume(returning: $0) }) else { return }
                alarm.exchange(
                    Alarm(at: .now().adding(seconds: max(timeout, Waiting.leastTimeout).inSeconds)) { self.abort(id) })
                if isCancellable && Task.isCancelled { abort(id) }
            }
        } onCancel: {
            if isCancellable { abort(id) }
        }
    }

    /// The same wait for a thread. The main thread keeps its run loop turning, as it does in XCTest's own waits.
    package func block<Value: Sendable>(timeout: Duration, _ probe: @escaping @Sendable (inout State) -> Value?)
        -> Value?
    {
        let id = newID()
        let result = Locked<Value?>(nil)
        let done = DispatchSemaphore(value: 0)
        let deadline = DispatchTime.now().adding(seconds: timeout.inSeconds)
        _ = startWait(id, probe) {
            result.exchange($0)
            done.signal()
        }
        // No other thread gets a run loop: making one takes descriptors, and traps on Linux if there are none.
        let isMain = Thread.isMainThread
        while done.wait(timeout: isMain ? min(deadline, .now() + 0.002) : deadline) == .timedOut {
            if isMain && .now() < deadline { _ = RunLoop.main.run(mode: .default, before: Date()) } else { abort(id) }
        }
        return result.value
    }

    private func newID() -> Int {
        guarded.withLock {
            $0.lastID += 1
            return $0.lastID
        }
    }

    /// Returns false if `probe` has a value already, in which case `finish` has been called.
    private func startWait<Value>(
        _ id: Int, _ probe: @escaping (inout State) -> Value?, finish: @escaping (Value?) -> Void
    ) -> Bool {
        let waiter = Waiter(
            check: { state in
                guard let value = probe(&state) else { return nil }
                return { finish(value) }
            },
            giveUp: { finish(nil) })
        let wake = guarded.withLock { guarded in
            let wake = waiter.check(&guarded.state)
            if wake == nil { guarded.waiters[id] = waiter }
            return wake
        }
        wake?()
        return wake == nil
    }

    private func abort(_ id: Int) { guarded.withLock { $0.waiters.removeValue(forKey: id) }?.giveUp() }
}
