#if HAS_ENGINE
import SeedbedCore

/// A session that answers from stubs, and passes other requests to a real session. ``Config`` makes it.
///
/// It takes its additional headers, timeouts, cookie storage and delegate queue from that real session.
public final class SeededURLSession: URLSessionProtocol {
    let fallback: Fallback
    private let router: Router

    init(router: Router, fallback: Fallback) {
        self.router = router
        self.fallback = fallback
    }

    /// Makes a task that loads `request`.
    public func dataTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        task(for: request, body: .inRequest, completionHandler)
            ?? fallback.session.dataTask(with: request, completionHandler: completionHandler)
    }

    /// Makes a task that sends `bodyData`.
    public func uploadTask(
        with request: URLRequest, from bodyData: Data?,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        task(for: request, body: .data(bodyData ?? Data()), completionHandler)
            ?? fallback.session.uploadTask(with: request, from: bodyData, completionHandler: completionHandler)
    }

    /// Makes a task that sends a file.
    public func uploadTask(
        with request: URLRequest, fromFile fileURL: URL,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        task(for: request, body: .file(fileURL), completionHandler)
            ?? fallback.session.uploadTask(with: request, fromFile: fileURL, completionHandler: completionHandler)
    }

    /// Makes a task that loads `request` into a file, which is removed when the handler returns.
    public func downloadTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        task(for: request, body: .inRequest, DownloadFile.writing(for: completionHandler))
            ?? fallback.session.downloadTask(with: request, completionHandler: completionHandler)
    }

    /// Loads `request`. Cancelling the calling task gives `URLError.cancelled`.
    public func data(for request: URLRequest) async throws -> (Data, URLResponse) {
        let caller = Caller()
        guard let backend = backend(for: request, body: .inRequest, from: caller) else {
            return try await fallback.session.data(for: request)
        }
        // Awaiting needs no trip through the delegate queue.
        return try await awaitTask(for: request) {
            SeededDataTask(
                request, body: .inRequest, from: caller, backend: backend, fallback: fallback, completion: $0)
        }
    }

    private func backend(for request: URLRequest, body: RequestBody, from caller: Caller) -> Backend? {
        guard request.isHTTP else { return nil }
        return router.backend(for: caller) { body.preview(in: request, settings: fallback.settings) }
    }

    private func task(
        for request: URLRequest, body: RequestBody,
        _ handler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> SeededDataTask? {
        let caller = Caller()
        guard let backend = backend(for: request, body: body, from: caller) else { return nil }
        let (queue, scope) = (fallback.queue, backend.scope)
        return SeededDataTask(request, body: body, from: caller, backend: backend, fallback: fallback) {
            data, response, error in
            queue.addOperation { Scope.run(in: scope) { handler(data, response, error) } }
        }
    }
}
#endif
