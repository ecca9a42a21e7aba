#if HAS_ENGINE && canImport(Darwin)
import SeedbedEngine

extension FallbackRoute {
    /// Passes a request on to the app's session, so that its answer comes as it arrives.
    func stream(_ request: URLRequest, on session: URLSession, as upstream: UpstreamRequest) {
        let delegate = StreamingDelegate(upstream: upstream, appDelegates: delegates)
        upstream.start(request, appDelegate: nil, taskDelegate: delegate) { session.dataTask(with: $0) }
    }
}

/// A task's own delegate gets each event that it has a method for, in place of the session's.
private final class StreamingDelegate: NSObject, URLSessionDataDelegate {
    private let upstream: UpstreamRequest
    private let appDelegates: [any URLSessionTaskDelegate]

    init(upstream: UpstreamRequest, appDelegates: [any URLSessionTaskDelegate]) {
        self.upstream = upstream
        self.appDelegates = appDelegates
    }

    @objc(URLSession:dataTask:didReceiveResponse:completionHandler:)
    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        upstream.receive(response)
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        upstream.receive(data)
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        upstream.finish(error)
    }

    @objc(URLSession:task:willPerformHTTPRedirection:newRequest:completionHandler:)
    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        upstream.refuseRedirect { completionHandler(nil) }
    }

    @objc(URLSession:task:didReceiveChallenge:completionHandler:)
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        for delegate in appDelegates {
            let asked: Void? = delegate.urlSession?(
                session, task: task, didReceive: challenge, completionHandler: completionHandler)
            if asked != nil { return }
        }
        completionHandler(.performDefaultHandling, nil)
    }
}
#endif
