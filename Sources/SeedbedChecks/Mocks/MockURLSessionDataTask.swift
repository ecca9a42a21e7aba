import Seedbed
import SeedbedEngine

/// The task of a ``MockURLSession``, which remembers what was done to it.
public final class MockURLSessionDataTask: URLSessionDataTaskProtocol {
    /// Is told whether the task was cancelled.
    typealias Completion = @Sendable (Bool) -> Void

    private struct State {
        var wasResumed = false
        var wasCancelled = false
        /// One task can be handed out for several requests, so it may owe several completions.
        var owed: [Completion] = []
    }

    private let state = Locked(State())

    /// A task that nothing has been done to.
    public init() {}

    /// Whether ``resume()`` was called.
    public var resumeWasCalled: Bool { state.value.wasResumed }
    /// Whether ``cancel()`` was called.
    public var cancelWasCalled: Bool { state.value.wasCancelled }

    /// Delivers the session's answer, once for each request.
    public func resume() { complete(isCancelled: false) }

    /// Delivers `URLError.cancelled`, unless the answer was delivered.
    public func cancel() { complete(isCancelled: true) }

    func enqueue(_ completion: @escaping Completion) { state.withLock { $0.owed.append(completion) } }

    private func complete(isCancelled: Bool) {
        let owed = state.withLock { state in
            if isCancelled { state.wasCancelled = true } else { state.wasResumed = true }
            defer { state.owed = [] }
            return state.owed
        }
        for completion in owed { completion(isCancelled) }
    }
}
