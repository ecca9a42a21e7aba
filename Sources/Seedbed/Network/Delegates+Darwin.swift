#if HAS_ENGINE && canImport(Darwin)
import SeedbedCore

func askDelegate(
    _ delegate: any URLSessionTaskDelegate, of session: URLSession, task: URLSessionTask, toFollow redirect: URLRequest,
    after response: HTTPURLResponse, decide: @escaping @Sendable (URLRequest?) -> Void
) {
    let asked: Void? = delegate.urlSession?(
        session, task: task, willPerformHTTPRedirection: response, newRequest: redirect, completionHandler: decide)
    if asked == nil { decide(redirect) }
}

extension URLSessionTask {
    /// Only Foundation on Linux has anything to wait for.
    package func awaitPendingCancellation() {}
}

// A task of the app's own session needs nothing here: what its delegate leaves out goes to the session's.
extension HopRelay {
    /// With no session-level method, server trust arrives here too.
    @objc(URLSession:task:didReceiveChallenge:completionHandler:)
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        guard let door = hop(of: task)?.door as? ProtocolDoor else {
            return completionHandler(.cancelAuthenticationChallenge, nil)
        }
        door.raise(challenge, answer: completionHandler)
    }
}
#endif
