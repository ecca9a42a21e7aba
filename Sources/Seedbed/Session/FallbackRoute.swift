#if HAS_ENGINE
import SeedbedEngine

/// How one task of a `SeededURLSession` reaches the app's real session and its delegates.
struct FallbackRoute: Sendable {
    let fallback: Fallback
    /// The scope in which to ask a delegate.
    let scope: Scope?
    /// The delegate that the app gave for this task alone.
    let taskDelegate: (any URLSessionTaskDelegate)?

    /// The task's delegate, and then the session's.
    var delegates: [any URLSessionTaskDelegate] {
        [taskDelegate, fallback.concrete?.delegate as? any URLSessionTaskDelegate].compactMap { $0 }
    }

    /// - Parameter streams: Whether the answer is needed before its end. Only Foundation's sessions can give that.
    func send(_ request: OutgoingRequest, as upstream: UpstreamRequest, streams: Bool) {
        let session = fallback.session
        if streams || taskDelegate != nil, let real = session as? URLSession {
            return stream(request.forAppSession, on: real, as: upstream)
        }
        upstream.start(request.forAppSession, appDelegate: fallback.concrete?.delegate) { request in
            session.dataTask(with: request) { data, response, error in
                if let response, error == nil { upstream.receive(response) }
                if let data, error == nil { upstream.receive(data) }
                upstream.finish(error)
            }
        }
    }

    func approve(_ redirect: Redirect, decide: @escaping @Sendable (URLRequest?) -> Void) {
        let delegates = delegates
        guard !delegates.isEmpty else { return decide(redirect.request) }
        let session = fallback.concrete ?? .shared
        session.delegateQueue.addOperation {
            // The delegate's method wants a task. This one is never resumed.
            let task: URLSessionTask = session.dataTask(with: redirect.request) { _, _, _ in }
            Scope.run(in: scope) {
                ask(delegates, of: session, task: task, toFollow: redirect) { approved in
                    task.cancel()
                    decide(approved)
                }
            }
        }
    }
}
#endif
