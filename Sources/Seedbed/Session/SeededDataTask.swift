#if HAS_ENGINE
import SeedbedCore

/// A request of a ``SeededURLSession``.
///
/// Nothing happens before ``resume()``. The task completes exactly once, on a serial queue: the fallback
/// session's delegate queue, if the app gave one.
public final class SeededDataTask: URLSessionDataTaskProtocol {
    private let transfer: Transfer

    init(
        _ request: URLRequest, body: RequestBody, from caller: Caller, backend: Backend, fallback: Fallback,
        completion: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) {
        let collector = Collector(fallback: fallback, scope: backend.scope, completion: completion)
        transfer = Transfer(
            request, body: body, from: caller, backend: backend, settings: fallback.settings, delegate: collector)
    }

    /// Starts the request. A second call does nothing.
    public func resume() { transfer.start() }

    /// Completes the task with `URLError.cancelled`, unless it has completed, and cancels a real request under way.
    public func cancel() { transfer.cancel() }
}

/// Gathers a transfer's events for a completion handler.
private final class Collector: TransferDelegate {
    private let fallback: Fallback
    private let scope: Scope?
    private let completion: @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    private let received = Locked(Received())

    init(fallback: Fallback, scope: Scope?, completion: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void)
    {
        self.fallback = fallback
        self.scope = scope
        self.completion = completion
    }

    func receive(_ response: URLResponse, isFirstHopOnNetwork: Bool) { received.withLock { $0.response = response } }
    func receive(_ data: Data) { received.withLock { $0.append(data) } }

    func finish(_ error: (any Error)?) {
        let result = received.exchange(Received())
        if let error { completion(nil, nil, error) } else { completion(result.body, result.response, nil) }
    }

    func send(_ request: OutgoingRequest, as upstream: UpstreamRequest) {
        let session = fallback.session
        upstream.start(request.forAppSession, appDelegate: (session as? URLSession)?.delegate) { request in
            session.dataTask(with: request) { data, response, error in
                if let response, error == nil { upstream.receive(response) }
                if let data, error == nil { upstream.receive(data) }
                upstream.finish(error)
            }
        }
    }

    func approve(_ redirect: Redirect, decide: @escaping @Sendable (URLRequest?) -> Void) {
        guard let session = fallback.concrete, let delegate = session.delegate as? any URLSessionTaskDelegate
        else {
            return decide(redirect.request)
        }
        session.delegateQueue.addOperation { [scope] in
            // The delegate's method wants a task. This one is never resumed.
            let task: URLSessionTask = session.dataTask(with: redirect.request) { _, _, _ in }
            Scope.run(in: scope) {
                askDelegate(delegate, of: session, task: task, toFollow: redirect.request, after: redirect.response) {
                    task.cancel()
                    decide($0)
                }
            }
        }
    }
}
#endif
