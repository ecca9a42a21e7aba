#if HAS_ENGINE
import SeedbedEngine

/// A session that answers from stubs, and passes other requests to a real session. ``Config`` makes it.
///
/// It takes its additional headers, timeouts, cookie storage and delegate queue from that real session.
///
/// ```swift
/// let isStubbed = Config.urlSession is SeededURLSession
/// ```
///
/// Stubbed requests get the fallback's additional headers, timeouts and cookie storage. The task's delegate, or else
/// the session's, is asked about redirects and about a real server's challenges, and is told nothing else. Other
/// requests run on the fallback itself.
///
/// ### What the app sees
///
/// - **Timeouts.** The request's timeout fires during a delay or a hang, and each chunk restarts it. The resource's
///   timeout fires too.
/// - **Cancelling** gives one `URLError.cancelled`, and no later callback.
/// - **Redirects** follow RFC 9110, from a stub or from the network to either, and the response has the final URL.
///   `Authorization`, `Proxy-Authorization` and `Cookie` do not cross origins, also among a session's additional
///   headers. On Apple's platforms a request's `Authorization` stays behind at every redirect.
/// - **Cookies** go to the session's own storage, and are sent in RFC 6265's order. None is written to disk, and none
///   outlives its process or scope. A `Cookie` header that the app sets goes wherever it is sent; on Apple's platforms
///   it takes the place of the stored cookies.
/// - **Sniffing.** Apple's sessions hold back the first 512 bytes of `text/plain`. Chunks whose `Content-Type` says so
///   are held back too. Those with no stated type get `X-Content-Type-Options: nosniff`, and come on time.
/// - **No body** comes with `HEAD`, 204, 205 or 304. `Content-Length` is always the body's true length.
/// - **A cache** that the app made itself answers as the request's cache policy says: see <doc:Differences>. No other
///   cache keeps a stub's response.
/// - **A 304** answers an `If-None-Match` or `If-Modified-Since` that matches the stub's `ETag` or `Last-Modified`.
public final class SeededURLSession: URLSessionProtocol {
    let fallback: Fallback
    let router: Router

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

    /// A request that is Seedbed's to answer or pass on.
    private struct Job {
        let request: URLRequest
        let body: RequestBody
        let caller: Caller
        let backend: Backend
        let route: FallbackRoute

        func task(for delegate: any TransferDelegate) -> SeededDataTask {
            let settings = route.fallback.settings
            return SeededDataTask(
                Transfer(request, body: body, from: caller, backend: backend, settings: settings, delegate: delegate))
        }

        func task(completion: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void) -> SeededDataTask {
            task(for: CompletionHandlerDelegate(route: route, completion: completion))
        }
    }

    /// `nil` if the request is for the fallback alone.
    private func job(
        for request: URLRequest, body: RequestBody = .inRequest, delegate: (any URLSessionTaskDelegate)? = nil
    )
        -> Job?
    {
        guard request.isHTTP else { return nil }
        let caller = Caller()
        let backend = router.backend(for: caller) { body.preview(in: request, settings: fallback.settings) }
        guard let backend else { return nil }
        let route = FallbackRoute(fallback: fallback, scope: backend.scope, taskDelegate: delegate)
        return Job(request: request, body: body, caller: caller, backend: backend, route: route)
    }

    private func task(
        for request: URLRequest, body: RequestBody,
        _ handler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> SeededDataTask? {
        guard let job = job(for: request, body: body) else { return nil }
        return job.task { [queue = fallback.queue, scope = job.route.scope] data, response, error in
            queue.addOperation { Scope.run(in: scope) { handler(data, response, error) } }
        }
    }

    // Awaiting needs no trip through the delegate queue. A task's delegate is asked about redirects, and about a real
    // server's challenges.

    /// Loads `request`. Cancelling the calling task gives `URLError.cancelled`.
    public func data(for request: URLRequest) async throws -> (Data, URLResponse) {
        guard let job = job(for: request) else { return try await fallback.session.data(for: request) }
        return try await awaitTask(for: request) { job.task(completion: $0) }
    }

    /// Loads `request`, with a delegate for this one task.
    public func data(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        Data, URLResponse
    ) {
        guard let job = job(for: request, delegate: delegate) else {
            return try await fallback.session.data(for: request, delegate: delegate)
        }
        return try await awaitTask(for: request) { job.task(completion: $0) }
    }

    /// Sends `bodyData`, with a delegate for this one task.
    public func upload(for request: URLRequest, from bodyData: Data, delegate: (any URLSessionTaskDelegate)?)
        async throws -> (Data, URLResponse)
    {
        guard let job = job(for: request, body: .data(bodyData), delegate: delegate) else {
            return try await fallback.session.upload(for: request, from: bodyData, delegate: delegate)
        }
        return try await awaitTask(for: request) { job.task(completion: $0) }
    }

    /// Sends a file, with a delegate for this one task.
    public func upload(for request: URLRequest, fromFile fileURL: URL, delegate: (any URLSessionTaskDelegate)?)
        async throws -> (Data, URLResponse)
    {
        guard let job = job(for: request, body: .file(fileURL), delegate: delegate) else {
            return try await fallback.session.upload(for: request, fromFile: fileURL, delegate: delegate)
        }
        return try await awaitTask(for: request) { job.task(completion: $0) }
    }

    /// Loads `request` into a file, which the caller must move or remove, with a delegate for this one task.
    public func download(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URL, URLResponse
    ) {
        guard let job = job(for: request, delegate: delegate) else {
            return try await fallback.session.download(for: request, delegate: delegate)
        }
        let (data, response) = try await awaitTask(for: request) { job.task(completion: $0) }
        return (try DownloadFile.write(data, of: response), response)
    }

    /// Loads `request`, and returns as soon as its headers have come. Each chunk of the body comes when it is due.
    public func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        guard let job = job(for: request, delegate: delegate) else {
            return try await fallback.session.bytes(for: request, delegate: delegate)
        }
        let pipe = BytePipe(url: request.url)
        return try await URLSessionBytes.load(
            job.task(for: ByteStreamDelegate(route: job.route, pipe: pipe)), through: pipe)
    }
}
#endif
