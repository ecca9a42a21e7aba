#if HAS_ENGINE
import SeedbedEngine

/// A request of a ``SeededURLSession``.
///
/// Nothing happens before ``resume()``. The task completes exactly once, on a serial queue: the fallback
/// session's delegate queue, if the app gave one.
public final class SeededDataTask: URLSessionDataTaskProtocol {
    private let transfer: Transfer

    init(_ transfer: Transfer) { self.transfer = transfer }

    /// Starts the request. A second call does nothing.
    public func resume() { transfer.start() }

    /// Completes the task with `URLError.cancelled`, unless it has completed, and cancels a real request under way.
    public func cancel() { transfer.cancel() }
}
#endif
