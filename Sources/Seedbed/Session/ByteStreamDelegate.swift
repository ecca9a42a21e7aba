#if HAS_ENGINE
import SeedbedEngine

/// Passes a transfer's events to the reader of a ``URLSessionBytes``.
final class ByteStreamDelegate: TransferDelegate {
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
