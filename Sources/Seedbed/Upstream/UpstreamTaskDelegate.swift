#if HAS_ENGINE
import SeedbedEngine

/// The delegate of an upstream request's task.
final class UpstreamTaskDelegate: NSObject, URLSessionTaskDelegate {
    let upstream: UpstreamRequest
    /// The delegate of the app's own session, if the task runs there.
    let appDelegate: (any URLSessionDelegate)?

    init(upstream: UpstreamRequest, appDelegate: (any URLSessionDelegate)?) {
        self.upstream = upstream
        self.appDelegate = appDelegate
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        upstream.refuseRedirect { completionHandler(nil) }
    }
}
#endif
