#if HAS_ENGINE
import SeedbedEngine

/// Sends upstream requests on a real session of Seedbed's own, and streams their answers.
///
/// It has that session only while a request is under way, so a client that is merely kept holds no descriptor.
package final class UpstreamClient: Sendable {
    private let configuration: URLSessionConfiguration
    private let state = Locked<(session: ForwardingSession?, requestCount: Int)>((nil, 0))

    /// A client that sends a request as it is: with no cookie, cache or stored credential.
    package convenience init() { self.init(connectionLimit: 6) }

    /// The same, with how many requests to one host may be under way before the next one waits.
    package convenience init(connectionLimit: Int) {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.httpMaximumConnectionsPerHost = connectionLimit
        configuration.httpCookieStorage = nil
        configuration.urlCache = nil
        configuration.urlCredentialStorage = nil
        self.init(configuration: configuration)
    }

    /// - Parameter configuration: A copy for this client alone. Each request must bring its own headers, cookies and
    ///   timeout; the cookies that come back are stored.
    init(configuration: URLSessionConfiguration) {
        configuration.httpShouldSetCookies = false
        configuration.httpAdditionalHeaders = nil
        self.configuration = configuration
    }

    package func send(_ request: URLRequest, as upstream: UpstreamRequest) {
        upstream.start(request, appDelegate: nil) { [self] request in
            let forwarding = state.withLock { state in
                let session = state.session ?? ForwardingSession.acquire(for: configuration)
                state = (session, state.requestCount + 1)
                return session
            }
            forwarding.prepare(upstream, for: configuration)
            let task = forwarding.session.dataTask(with: request)
            forwarding.relay.tasks.withLock { $0[task.taskIdentifier] = (upstream, requestEnded) }
            return task
        }
    }

    @Sendable private func requestEnded() {
        state.withLock { state in
            state.requestCount -= 1
            guard state.requestCount == 0 else { return }
            state.session?.release()
            state.session = nil
        }
    }
}

/// A real session of Seedbed's own. Each platform's file says how one is acquired and released.
final class ForwardingSession: Sendable {
    let session: URLSession
    let relay = UpstreamRelay()

    init(configuration: URLSessionConfiguration) {
        session = URLSession(configuration: configuration, delegate: relay, delegateQueue: nil)
    }
}

/// Passes a session's events to the requests that they belong to.
final class UpstreamRelay: NSObject, URLSessionDataDelegate {
    let tasks = Locked<[Int: (upstream: UpstreamRequest, onEnd: @Sendable () -> Void)]>([:])

    func upstream(of task: URLSessionTask) -> UpstreamRequest? { tasks.withLock { $0[task.taskIdentifier]?.upstream } }

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        upstream(of: dataTask)?.receive(response)
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        upstream(of: dataTask)?.receive(data)
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        guard let (upstream, onEnd) = tasks.withLock({ $0.removeValue(forKey: task.taskIdentifier) }) else { return }
        // Foundation on Linux does not announce a 3xx that it does not follow, such as a 304.
        if let response = task.response, error == nil { upstream.receive(response) }
        onEnd()
        upstream.finish(error)
    }
}
#endif
