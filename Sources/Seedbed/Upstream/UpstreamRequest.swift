#if HAS_ENGINE
import SeedbedEngine

/// One request to a real server, whose answer comes as events. Passing through, recording, the proxy and drift all
/// use it.
///
/// It follows no redirect, so that the next URL gets its chance at the stubs.
package final class UpstreamRequest: ResponseSink {
    typealias ChallengeAnswer = @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    typealias ChallengeHandler = @Sendable (URLAuthenticationChallenge, @escaping ChallengeAnswer) -> Void

    private struct State {
        /// `nil` once the request has ended or was cancelled.
        var listener: Delivery.Listener?
        /// The task to cancel, or `nil` once cancelling is no longer safe.
        var task: (any URLSessionDataTaskProtocol)?
        var hasHead = false
    }

    /// On Linux all sessions share one queue, on which a `URLProtocol` runs and no task may be started or cancelled.
    private static let queue = DispatchQueue(label: "Seedbed.Upstream", qos: .userInitiated)

    private let state: Locked<State>
    /// Foundation's task, until it has completed.
    private let running = Locked<URLSessionTask?>(nil)
    /// Gets the response before the listener does.
    let responseHook = Locked<(@Sendable (HTTPURLResponse) -> Void)?>(nil)
    /// Gets a real server's authentication challenges, on Apple's platforms.
    let challengeHook = Locked<ChallengeHandler?>(nil)

    /// - Parameter listener: Gets a head, data and an end, or only an end with an error. After `cancel` it gets at
    ///   most one event that was already on its way.
    package init(listener: @escaping Delivery.Listener) { state = Locked(State(listener: listener)) }

    package func cancel() {
        state.withLock { $0.listener = nil }
        Self.queue.async { [self] in state.exchange(State()).task?.cancel() }
    }

    /// - Parameters:
    ///   - appDelegate: The delegate of the app's session, if the task is one of that session's own.
    ///   - taskDelegate: The task's delegate, if it needs more than the usual one does.
    ///   - makeTask: Makes the task, whose events it must pass to `receive` and `finish`.
    func start(
        _ request: URLRequest, appDelegate: (any URLSessionDelegate)?,
        taskDelegate: (any URLSessionTaskDelegate)? = nil,
        makeTask: @escaping @Sendable (URLRequest) -> any URLSessionDataTaskProtocol
    ) {
        Self.queue.async { [self] in
            guard state.withLock({ $0.listener != nil }) else { return }
            Self.markingAsResolved(request) { marked in
                let task = makeTask(marked)
                (task as? URLSessionTask)?.delegate =
                    taskDelegate ?? UpstreamTaskDelegate(upstream: self, appDelegate: appDelegate)
                state.withLock { $0.task = task }
                running.exchange(task as? URLSessionTask)
                task.resume()
            }
        }
    }

    /// Runs `refuse` unless the request was cancelled. Foundation on Linux traps if a redirect is answered after a
    /// cancellation, and the task is about to end anyway, so from here on it is not cancelled.
    func refuseRedirect(_ refuse: () -> Void) {
        let isAlive = state.withLock { state in
            if state.listener != nil { state.task = nil }
            return state.listener != nil
        }
        if isAlive { refuse() }
    }

    /// Only the first final response counts. Foundation on Linux also announces interim ones, such as 103 Early Hints.
    func receive(_ response: URLResponse) {
        if let status = (response as? HTTPURLResponse)?.statusCode, status < 200, status != 101 { return }
        let listener = state.withLock { state in
            defer { state.hasHead = true }
            return state.hasHead ? nil : state.listener
        }
        guard let listener else { return }
        guard let http = response as? HTTPURLResponse else { return listener(.head(Reply(), real: response)) }
        responseHook.value?(http)
        listener(.head(Reply(headOf: http), real: http))
    }

    func receive(_ data: Data) { state.withLock { $0.listener }?(.data(data)) }

    func finish(_ error: (any Error)?) {
        let last = state.exchange(State())
        challengeHook.exchange(nil)
        running.exchange(nil)?.awaitPendingCancellation()
        last.listener?(.end(error ?? (last.hasHead ? nil : URLError(.badServerResponse))))
    }
}

extension Reply {
    /// A real server's status and headers. Foundation joins repeated headers, so cookies are taken apart again.
    fileprivate init(headOf response: HTTPURLResponse) {
        let fields = response.allHeaderFields.map { Header("\($0.key)", "\($0.value)") }.sorted { $0.name < $1.name }
        self.init(status: response.statusCode, headers: fields.splittingCookies)
        if MediaType.essence(contentType) == MediaType.eventStream { chunks = [] }
    }
}
#endif
