#if HAS_ENGINE
import SeedbedEngine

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
