import SeedbedCore

/// A session that answers from stubs, and passes other requests to a real session. ``Config`` makes it.
///
/// It takes its additional headers, timeouts, cookie storage and delegate queue from that real session.
public final class SeededURLSession: URLSessionProtocol {
    let fallback: any URLSessionProtocol
    private let router: Router
    private let settings: SessionSettings

    init(router: Router, fallback: any URLSessionProtocol) {
        self.router = router
        self.fallback = fallback
        settings = SessionSettings(of: fallback as? URLSession ?? .shared)
    }

    /// Makes a task that loads `request`.
    public func dataTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        task(for: request, body: .inRequest, completionHandler)
            ?? fallback.dataTask(with: request, completionHandler: completionHandler)
    }

    /// Makes a task that sends `bodyData`.
    public func uploadTask(
        with request: URLRequest, from bodyData: Data?,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        task(for: request, body: .data(bodyData ?? Data()), completionHandler)
            ?? fallback.uploadTask(with: request, from: bodyData, completionHandler: completionHandler)
    }

    /// Makes a task that sends a file.
    public func uploadTask(
        with request: URLRequest, fromFile fileURL: URL,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        task(for: request, body: .file(fileURL), completionHandler)
            ?? fallback.uploadTask(with: request, fromFile: fileURL, completionHandler: completionHandler)
    }

    /// Makes a task that loads `request` into a file, which is removed when the handler returns.
    public func downloadTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        task(for: request, body: .inRequest, DownloadFile.writing(for: completionHandler))
            ?? fallback.downloadTask(with: request, completionHandler: completionHandler)
    }

    /// Loads `request`. Cancelling the calling task gives `URLError.cancelled`.
    public func data(for request: URLRequest) async throws -> (Data, URLResponse) {
        guard let backend = backend(for: request) else { return try await fallback.data(for: request) }
        // Awaiting needs no trip through the delegate queue.
        return try await awaitTask(for: request) {
            SeededDataTask(
                request, body: .inRequest, backend: backend, settings: settings, fallback: fallback, completion: $0)
        }
    }

    private func backend(for request: URLRequest) -> Backend? { request.isHTTP ? router.backend() : nil }

    private func task(
        for request: URLRequest, body: RequestBody,
        _ handler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> SeededDataTask? {
        guard let backend = backend(for: request) else { return nil }
        let queue = (fallback as? URLSession ?? .shared).delegateQueue
        return SeededDataTask(request, body: body, backend: backend, settings: settings, fallback: fallback) {
            data, response, error in
            queue.addOperation { handler(data, response, error) }
        }
    }
}
