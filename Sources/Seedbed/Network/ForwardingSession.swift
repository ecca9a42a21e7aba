#if HAS_ENGINE
import SeedbedCore

/// The real session behind a `SeededURLProtocol`. It streams, so that a real server's events arrive as they come.
final class ForwardingSession: Sendable {
    private let session: URLSession
    private let relay = HopRelay()

    init(configuration: URLSessionConfiguration) {
        // The transfer has already put the cookies in the request. The session still stores those that come back.
        configuration.httpShouldSetCookies = false
        session = URLSession(configuration: configuration, delegate: relay, delegateQueue: nil)
    }

    func send(_ hop: NetworkHop, cookies: CookieJar.Sent) {
        var request = hop.request
        if cookies.isFromJar { request.setValue(cookies.header, forHTTPHeaderField: "Cookie") }
        hop.start(on: nil) { [request, self] in
            let task = session.dataTask(with: request)
            relay.hops.withLock { $0[task.taskIdentifier] = hop }
            return task
        }
    }
}

/// Passes a session's events to the hops that they belong to.
final class HopRelay: NSObject, URLSessionDataDelegate {
    let hops = Locked<[Int: NetworkHop]>([:])

    func hop(of task: URLSessionTask) -> NetworkHop? { hops.withLock { $0[task.taskIdentifier] } }

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        hop(of: dataTask)?.receive(response)
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        hop(of: dataTask)?.receive(data)
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        let hop = hops.withLock { $0.removeValue(forKey: task.taskIdentifier) }
        // Foundation on Linux does not announce a 3xx that it does not follow, such as a 304.
        if let response = task.response, error == nil { hop?.receive(response) }
        hop?.finish(error)
    }
}
#endif
