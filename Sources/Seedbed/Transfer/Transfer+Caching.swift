#if HAS_ENGINE
import SeedbedEngine

extension Transfer {
    /// A demo shares no cache with the app's real sessions.
    var cache: AppCache? { backend.isDemo ? nil : settings.cache }

    /// Returns whether the app's cache has settled the request, which then meets no stub.
    func answerFromCache(_ request: OutgoingRequest) -> Bool {
        guard let cache, request.written.isHTTP, !request.written.isSocket else { return false }
        if let (response, body) = cache.answer(to: request, from: backend) {
            if backend.logs { warn("\(request.sent) -> \(response.statusCode), the session's cache") }
            receive(.head(Reply(status: response.statusCode), real: response))
            receive(.data(body))
            receive(.end(nil))
            return true
        }
        guard request.sent.cachePolicy == .returnCacheDataDontLoad else { return false }
        let message = "\(request.sent) is not in the session's cache, and its cache policy forbids loading it."
        fail(NSURLErrorResourceUnavailable, message: message)
        return true
    }
}
#endif
