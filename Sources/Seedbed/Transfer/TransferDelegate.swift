#if HAS_ENGINE
import SeedbedEngine

/// What a transfer needs from the client door that it serves. Calls come from any thread.
protocol TransferDelegate: AnyObject, Sendable {
    /// - Parameter isFirstHopOnNetwork: Whether a real server gave this answer to the app's own request.
    func receive(_ response: URLResponse, isFirstHopOnNetwork: Bool)
    func receive(_ data: Data)
    /// Called exactly once. A response or data that was already on its way may follow, and must be dropped.
    func finish(_ error: (any Error)?)
    /// Starts a real request.
    func send(_ request: OutgoingRequest, as upstream: UpstreamRequest)
    /// Lets the app change or refuse a redirect.
    func approve(_ redirect: Redirect, decide: @escaping @Sendable (URLRequest?) -> Void)
}

/// A response and its body so far.
struct Received {
    var response: URLResponse?
    private(set) var body = Data()

    /// A body that comes in one piece is not copied.
    mutating func append(_ data: Data) {
        if body.isEmpty { body = data } else { body.append(data) }
    }
}
#endif
