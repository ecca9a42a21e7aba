#if HAS_ENGINE
/// One scope's state, behind a lock that nested scopes share. So a step that also changes an outer scope is atomic.
///
/// It is `Sendable` because `withLock` is the only way to the state.
struct ScopeLocked<State: AnyObject>: @unchecked Sendable {
    let lock: NSLock
    private let state: State

    /// - Parameter make: Makes the state from that of the enclosing scope, of which it may read only constants.
    init(inside parent: Self?, _ make: (State?) -> State) {
        lock = parent?.lock ?? NSLock()
        state = make(parent?.state)
    }

    func withLock<Result>(_ body: (State) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        return try body(state)
    }
}
#endif
