#if HAS_ENGINE
import SeedbedEngine

/// The `HTTPURLResponse` last made for each URL. Foundation parses the headers anew for each one that it makes, which
/// is nearly half the time of a stubbed request, and the object never changes.
final class ResponseCache: Sendable {
    /// All that goes into a response, but its URL.
    private struct Recipe: Equatable {
        let status: Int
        let headers: [Header]
        let mediaType: String?
        /// `nil` for chunks.
        let length: Int?
        let isForHead: Bool
    }

    /// A larger cache would hold on to memory, which makes each URL's first request slower.
    private static let capacity = 1024

    /// Marks what the stubs of its backend put in an app's own cache.
    let mark = UUID()
    private let made = Locked<[String: (recipe: Recipe, response: HTTPURLResponse)]>([:])

    func response(with head: Reply, to request: OutgoingRequest) -> HTTPURLResponse? {
        let recipe = Recipe(
            status: head.status, headers: head.headers, mediaType: head.mediaType,
            length: head.chunks == nil ? head.body.count : nil, isForHead: request.sent.method == "HEAD")
        if let known = made.withLock({ $0[request.sent.url] }), known.recipe == recipe { return known.response }
        guard let url = request.written.url,
            let response = HTTPURLResponse(
                url: url, statusCode: head.status, httpVersion: "HTTP/1.1",
                headerFields: head.sentHeaders(method: request.sent.method).joined)
        else { return nil }
        made.withLock { made in
            if made.count == Self.capacity { made.removeAll(keepingCapacity: true) }
            made[request.sent.url] = (recipe, response)
        }
        return response
    }
}
#endif
