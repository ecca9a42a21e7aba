#if HAS_ENGINE
import SeedbedCore

/// A request of a ``SeededURLSession``.
///
/// Nothing happens before ``resume()``. The task completes exactly once, on a serial queue: the fallback
/// session's delegate queue, if the app gave one.
public final class SeededDataTask: URLSessionDataTaskProtocol {
    private let transfer: Transfer

    init(
        _ request: URLRequest, body: RequestBody, backend: Backend, fallback: Fallback,
        completion: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) {
        let collector = Collector(fallback: fallback, completion: completion)
        transfer = Transfer(request, body: body, backend: backend, settings: fallback.settings, door: collector)
    }

    /// Starts the request. A second call does nothing.
    public func resume() { transfer.start() }

    /// Completes the task with `URLError.cancelled`, unless it has completed, and cancels a real request under way.
    public func cancel() { transfer.cancel() }
}

/// Gathers a transfer's events for a completion handler.
private final class Collector: TransferDelegate {
    private let fallback: Fallback
    private let completion: @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    private let received = Locked(Received())

    init(fallback: Fallback, completion: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void) {
        self.fallback = fallback
        self.completion = completion
    }

    func receive(_ response: URLResponse, isFirstHopOnNetwork: Bool) { received.withLock { $0.response = response } }
    func receive(_ data: Data) { received.withLock { $0.append(data) } }

    func finish(_ error: (any Error)?) {
        let result = received.exchange(Received())
        if let error { completion(nil, nil, error) } else { completion(result.body, result.response, nil) }
    }

    func send(_ hop: NetworkHop, cookies: CookieJar.Sent) {
        var request = hop.request
        // The real session adds the cookies of its own storage.
        if cookies.hasPrivateOnes { request.setValue(cookies.header, forHTTPHeaderField: "Cookie") }
        hop.start(on: fallback.session as? URLSession) { [request, fallback] in
            fallback.session.dataTask(with: request) { data, response, error in
                if let response, error == nil { hop.receive(response) }
                if let data, error == nil { hop.receive(data) }
                hop.finish(error)
            }
        }
    }

    func approve(
        _ redirect: URLRequest, after response: HTTPURLResponse, decide: @escaping @Sendable (URLRequest?) -> Void
    ) {
        guard let session = fallback.concrete, let delegate = session.delegate as? any URLSessionTaskDelegate
        else {
            return decide(redirect)
        }
        session.delegateQueue.addOperation {
            // The delegate's method wants a task. This one is never resumed.
            let task: URLSessionTask = session.dataTask(with: redirect) { _, _, _ in }
            askDelegate(delegate, of: session, task: task, toFollow: redirect, after: response) { request in
                task.cancel()
                decide(request)
            }
        }
    }
}
#endif
