#if HAS_ENGINE
import SeedbedEngine

/// Calls the app's handlers and its session's delegate, in order, on the session's queue and in the task's scope.
final class SocketCallbacks: Sendable {
    private let queue: OperationQueue
    private let scope: Scope?
    private let delegate: Locked<SocketDelegate?>

    init(_ request: URLRequest, backend: Backend, fallback: Fallback) {
        queue = fallback.queue
        scope = backend.scope
        delegate = Locked(fallback.concrete.flatMap { SocketDelegate(of: $0, request: request) })
    }

    func wrapping<Value: Sendable>(_ handler: @escaping @Sendable (Value) -> Void) -> @Sendable (Value) -> Void {
        { value in self.call { handler(value) } }
    }

    func didOpen(protocol name: String?) {
        if let delegate = delegate.value { call { delegate.didOpen(protocol: name) } }
    }

    func didEnd(_ ending: SocketEnding) {
        guard let delegate = delegate.exchange(nil) else { return }
        call {
            if ending.code != .invalid { delegate.didClose(with: ending.code, reason: ending.reason) }
            delegate.didComplete(with: ending.code == .invalid ? ending.error : nil)
        }
    }

    func leaveDelegateToRealTask() { delegate.exchange(nil) }

    private func call(_ body: @escaping @Sendable () -> Void) { queue.addOperation { Scope.run(in: self.scope, body) } }
}
#endif
