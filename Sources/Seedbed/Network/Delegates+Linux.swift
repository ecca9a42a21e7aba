#if HAS_ENGINE && !canImport(Darwin)
import SeedbedCore

func askDelegate(
    _ delegate: any URLSessionTaskDelegate, of session: URLSession, task: URLSessionTask, toFollow redirect: URLRequest,
    after response: HTTPURLResponse, decide: @escaping @Sendable (URLRequest?) -> Void
) {
    delegate.urlSession(
        session, task: task, willPerformHTTPRedirection: response, newRequest: redirect, completionHandler: decide)
}

extension URLSessionTask {
    /// Call it while being told that the task has completed, if it may have been cancelled just before.
    ///
    /// Foundation carries out a cancellation later, on the task's queue, and traps if the session has by then let go
    /// of the task, which it does once the caller returns. Reading `priority` waits for that queue.
    package func awaitPendingCancellation() {
        guard state == .canceling else { return }
        for _ in 0..<1000 {
            _ = priority
            if error != nil { break }
            usleep(1000)
        }
        _ = priority
    }
}

extension HopDelegate {
    /// Here a task's delegate replaces the session's, so the app's is asked by hand. A challenge that gets no
    /// credential would never complete, so the hop then ends with the 401.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        let isAppSession = !(session.delegate is HopRelay)
        let answer: @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void = {
            [hop] disposition, given in
            let stored = isAppSession && disposition == .performDefaultHandling ? challenge.proposedCredential : nil
            if let credential = disposition == .useCredential ? given : stored {
                return completionHandler(.useCredential, credential)
            }
            if disposition != .cancelAuthenticationChallenge, let response = challenge.failureResponse {
                hop.receive(response)
                hop.finish(nil)
            }
            completionHandler(.cancelAuthenticationChallenge, nil)
        }
        guard let delegate = appDelegate as? any URLSessionTaskDelegate else {
            return answer(.performDefaultHandling, nil)
        }
        delegate.urlSession(session, task: task, didReceive: challenge, completionHandler: answer)
    }
}
#endif
