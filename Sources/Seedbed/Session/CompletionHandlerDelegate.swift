#if HAS_ENGINE
import SeedbedEngine

/// Gathers a transfer's events for a completion handler.
final class CompletionHandlerDelegate: TransferDelegate {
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
#endif
