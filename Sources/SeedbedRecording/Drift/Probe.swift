import Seedbed
import SeedbedControl
import SeedbedCore

/// Asks a real server for its own answer: no redirect is followed, and no cookie, cache or stored credential is used.
final class Probe: Sendable {
    private let session: URLSession
    private let delegate = ProbeDelegate()
    private let timeout: Double

    init(timeout: Double) {
        let configuration = URLSessionConfiguration.ephemeral
        (configuration.httpCookieStorage, configuration.urlCache, configuration.urlCredentialStorage) = (nil, nil, nil)
        session = URLSession(configuration: configuration, delegate: delegate, delegateQueue: nil)
        self.timeout = min(timeout, Limits.delaySeconds)
    }

    func send(_ request: URLRequest, needsBody: Bool) async throws -> ResponsePlan {
        var request = request
        request.timeoutInterval = timeout + 2
        let (task, call) = (session.dataTask(with: request), Monitor(ProbeDelegate.Call(needsBody: needsBody)))
        delegate.calls.withLock { $0[task.taskIdentifier] = call }
        task.resume()
        let result = await call.wait(timeout: .seconds(timeout)) { $0.result }
        // Foundation on Linux traps if a redirect is answered after a cancellation.
        if delegate.calls.withLock({ $0.removeValue(forKey: task.taskIdentifier) }) != nil { task.cancel() }
        return try (result ?? .failure(URLError(.timedOut))).get()
    }

    func close() { session.finishTasksAndInvalidate() }
}

private final class ProbeDelegate: NSObject, URLSessionDataDelegate {
    struct Call {
        let needsBody: Bool
        var body = Data()
        var result: Result<ResponsePlan, any Error>?
    }

    /// The tasks that may still be cancelled.
    let calls = Locked<[Int: Monitor<Call>]>([:])

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        if end(task, with: response) { completionHandler(nil) }
    }

    /// On Linux a challenge that gets no credential never completes, so its 401 is taken here.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        guard let response = challenge.failureResponse else { return completionHandler(.performDefaultHandling, nil) }
        if end(task, with: response) { completionHandler(.cancelAuthenticationChallenge, nil) }
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        calls.withLock { $0[dataTask.taskIdentifier] }?.update { call in
            guard call.result == nil else { return }
            call.body.append(data)
            if !call.needsBody { call.result = Self.result(dataTask.response, body: Data()) }
            if call.body.count > Limits.bytes {
                call.result = .failure(Limits.exceeded("the body", limit: Limits.bytes))
            }
        }
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        end(task, with: task.response, error: error)
        task.awaitPendingCancellation()
    }

    /// Returns whether the task was still wanted.
    @discardableResult
    private func end(_ task: URLSessionTask, with response: URLResponse?, error: (any Error)? = nil) -> Bool {
        let call = calls.withLock { $0.removeValue(forKey: task.taskIdentifier) }
        call?.update { $0.result = $0.result ?? error.map { .failure($0) } ?? Self.result(response, body: $0.body) }
        return call != nil
    }

    private static func result(_ response: URLResponse?, body: Data) -> Result<ResponsePlan, any Error> {
        (response as? HTTPURLResponse).map { .success(ResponsePlan($0, body: body)) }
            ?? .failure(URLError(.badServerResponse))
    }
}
