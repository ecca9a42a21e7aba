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
#endif
