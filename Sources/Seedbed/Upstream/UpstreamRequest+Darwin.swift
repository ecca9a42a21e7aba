#if HAS_ENGINE && canImport(Darwin)
import SeedbedEngine

/// Asks the first of a task's and its session's delegates that has the method about a redirect.
func ask(
    _ delegates: [any URLSessionTaskDelegate], of session: URLSession, task: URLSessionTask,
    toFollow redirect: Redirect,
    decide: @escaping @Sendable (URLRequest?) -> Void
) {
    for delegate in delegates {
        let asked: Void? = delegate.urlSession?(
            session, task: task, willPerformHTTPRedirection: redirect.response, newRequest: redirect.request,
            completionHandler: decide)
        if asked != nil { return }
    }
    decide(redirect.request)
}

extension URLRequest {
    /// A value that travels with the request to whichever protocol gets it.
    subscript(property key: String) -> Int? {
        get { URLProtocol.property(forKey: key, in: self) as? Int }
        set {
            guard let newValue, let copy = (self as NSURLRequest).mutableCopy() as? NSMutableURLRequest else { return }
            URLProtocol.setProperty(newValue, forKey: key, in: copy)
            self = copy as URLRequest
        }
    }
}

extension UpstreamRequest {
    private static let resolvedKey = "Seedbed.isResolved"

    /// Lets `start` send a request that the stubs have seen, so that a seeded session does not resolve it again.
    static func markingAsResolved(_ request: URLRequest, _ start: (URLRequest) -> Void) {
        var marked = request
        marked[property: resolvedKey] = 1
        start(marked)
    }

    static func isResolved(_ request: URLRequest) -> Bool { request[property: resolvedKey] != nil }
}

// A task of the app's own session needs nothing here: what its delegate leaves out goes to the session's.
extension UpstreamRelay {
    /// With no session-level method, server trust arrives here too.
    @objc(URLSession:task:didReceiveChallenge:completionHandler:)
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        guard let raise = upstream(of: task)?.challengeHook.value else {
            return completionHandler(.performDefaultHandling, nil)
        }
        raise(challenge, completionHandler)
    }
}
#endif
