#if HAS_ENGINE
import SeedbedCore

/// A session that answers from stubs, and passes other requests to a real session. ``Config`` makes it.
///
/// It takes its additional headers, timeouts, cookie storage and delegate queue from that real session.
///
/// ```swift
/// let isStubbed = Config.urlSession is SeededURLSession
/// ```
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
    struct Job {
        fileprivate let request: URLRequest
        fileprivate let body: RequestBody
        fileprivate let caller: Caller
        fileprivate let backend: Backend
        let route: FallbackRoute

        func task(for delegate: any TransferDelegate) -> SeededDataTask {
            let settings = route.fallback.settings
            return SeededDataTask(
                Transfer(request, body: body, from: caller, backend: backend, settings: settings, delegate: delegate))
        }

        func task(completion: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void) -> SeededDataTask {
            task(for: Collector(route: route, completion: completion))
        }
    }

    /// `nil` if the request is for the fallback alone.
    func job(for request: URLRequest, body: RequestBody = .inRequest, delegate: (any URLSessionTaskDelegate)? = nil)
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
}
#endif
