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

/// Gathers a transfer's events for a completion handler.
final class Collector: TransferDelegate {
    private let route: FallbackRoute
    private let completion: @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    private let received = Locked(Received())

    init(route: FallbackRoute, completion: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void) {
        self.route = route
        self.completion = completion
    }

    func receive(_ response: URLResponse, isFirstHopOnNetwork: Bool) { received.withLock { $0.response = response } }
    func receive(_ data: Data) { received.withLock { $0.append(data) } }

    func finish(_ error: (any Error)?) {
        let result = received.exchange(Received())
        if let error { completion(nil, nil, error) } else { completion(result.body, result.response, nil) }
    }

    func send(_ request: OutgoingRequest, as upstream: UpstreamRequest) {
        route.send(request, as: upstream, streams: false)
    }

    func approve(_ redirect: Redirect, decide: @escaping @Sendable (URLRequest?) -> Void) {
        route.approve(redirect, decide: decide)
    }
}

/// Passes a transfer's events to the reader of a ``URLSessionBytes``.
final class Streamer: TransferDelegate {
    private let route: FallbackRoute
    private let pipe: BytePipe

    init(route: FallbackRoute, pipe: BytePipe) {
        self.route = route
        self.pipe = pipe
    }

    func receive(_ response: URLResponse, isFirstHopOnNetwork: Bool) { pipe.receive(response) }
    func receive(_ data: Data) { pipe.receive(data) }
    func finish(_ error: (any Error)?) { pipe.finish(error) }

    func send(_ request: OutgoingRequest, as upstream: UpstreamRequest) {
        route.send(request, as: upstream, streams: true)
    }

    func approve(_ redirect: Redirect, decide: @escaping @Sendable (URLRequest?) -> Void) {
        route.approve(redirect, decide: decide)
    }
}
#endif
