#if HAS_ENGINE && !canImport(Darwin)
import SeedbedEngine

/// Hands a transfer's events to Foundation on Linux.
///
/// There the client may be called only on the session's queue. So events wait in a mailbox, and `task.resume()` enters
/// `startLoading` again to deliver them. The door is `Sendable` because `owner` is set once and all else is locked.
final class ProtocolDoor: TransferDelegate, @unchecked Sendable {
    /// An event may come on the queue that all sessions share, where `resume()` would deadlock.
    private static let resumingQueue = DispatchQueue(label: "Seedbed.resume", qos: .userInitiated)

    /// Foundation gives no sign if the delegate offers no credential. After this long the 401 is delivered.
    private static let challengeSeconds = 5.0

    private weak var owner: SeededURLProtocol?
    private let binding: ProtocolBinding
    /// The alarm is set while Foundation waits for a credential.
    private let state = Locked<(mailbox: Mailbox, alarm: Alarm?)>((Mailbox(), nil))
    /// The scope in which to ask the app's delegate.
    private let scope: Scope?

    init(_ owner: SeededURLProtocol, binding: ProtocolBinding, scope: Scope?) {
        self.owner = owner
        #if AS_APPLE
        self.scope = nil
        #else
        self.scope = scope
        #endif
        self.binding = binding
    }

    /// Why the app can get no answer through this door.
    var reasonToFail: String? {
        guard let owner, owner.task is URLSessionDownloadTask else { return nil }
        return
            "The download of \(masked(url: owner.request.url?.absoluteString ?? "")) failed: Foundation on Linux lets no "
            + "URLProtocol answer a download task. Download with Config.urlSession, or use a data task."
    }

    var requestBody: RequestBody {
        (owner?.task as? URLSessionUploadTask).map { TaskInternals(task: $0).uploadBody } ?? .inRequest
    }

    /// One protocol instance follows all of a task's redirects.
    var redirects: Redirect.History { Redirect.History() }
    static func followsStubbedRedirect(_ request: URLRequest) -> Bool { false }

    /// Foundation has put the storage's cookies for the host in the request, whatever their path and order. They are
    /// taken out, so that the transfer can choose by RFC 6265.
    func requestAsWritten(_ request: URLRequest) -> URLRequest {
        guard let given = request.value(forHTTPHeaderField: "Cookie"), case let settings = binding.settings,
            settings.sendsCookies, let url = request.url, let stored = settings.cookieStorage?.cookies(for: url)
        else { return request }
        let known = Set(stored.map(\.pair))
        let own = given.pieces(";").map(\.trimmed).filter { !known.contains($0) }
        var written = request
        written.setValue(own.isEmpty ? nil : own.joined(separator: "; "), forHTTPHeaderField: "Cookie")
        return written
    }

    /// Runs on the session's queue, for each call of `startLoading`.
    func enter(_ start: () -> Void) {
        guard let owner, let task = owner.task, task.state != .canceling else { return }
        start()
        while true {
            switch state.withLock({ $0.mailbox.nextStep() }) {
            case .wait:
                return
            case .deliver(let batch):
                return deliver(batch, to: owner, task: task)
            case .learnWhetherItStreams:
                let streams = task.delegate != nil && TaskInternals(task: task).deliversToDelegate
                state.withLock { $0.mailbox.streams = $0.mailbox.streams ?? streams }
            }
        }
    }

    private func deliver(_ batch: Mailbox.Batch, to owner: SeededURLProtocol, task: URLSessionTask) {
        guard let client = owner.client else { return }
        if var response = batch.response {
            if let disguised = Self.challenge(in: response) {
                if batch.raisesChallenge && batch.error == nil && mightHaveCredential(task) {
                    awaitCredential(for: response)
                } else {
                    response = disguised
                }
            }
            client.urlProtocol(owner, didReceive: response, cacheStoragePolicy: .notAllowed)
        }
        for piece in batch.pieces { client.urlProtocol(owner, didLoad: piece) }
        if let error = batch.error {
            client.urlProtocol(owner, didFailWithError: error)
        } else if batch.isLast {
            client.urlProtocolDidFinishLoading(owner)
        }
    }

    /// Whether the task is over. Foundation also calls `stopLoading` to suspend it.
    func stop() -> Bool {
        let isOver = owner?.task.map { $0.state == .canceling || $0.state == .completed } ?? true
        state.withLock { state in
            if isOver || state.alarm != nil { state.mailbox.isOver = true }
            state.mailbox.isEntryAssured = true
            state.alarm = nil
        }
        return isOver
    }

    func receive(_ response: URLResponse, isFirstHopOnNetwork: Bool) {
        post { $0.add(response, raisesChallenge: isFirstHopOnNetwork) }
    }

    func receive(_ data: Data) { post { $0.add(data) } }
    func finish(_ error: (any Error)?) { post { $0.finish(error) } }

    private func post(_ change: (inout Mailbox) -> Void) {
        let needsEntry = state.withLock { state in
            change(&state.mailbox)
            return state.mailbox.claimEntry()
        }
        guard needsEntry else { return }
        Self.resumingQueue.async { [self] in
            // A task that the app has suspended comes back when the app resumes it.
            guard let task = owner?.task, task.state == .running, !state.withLock({ $0.mailbox.isOver }) else { return }
            task.resume()
        }
    }

    func send(_ request: OutgoingRequest, as upstream: UpstreamRequest) {
        binding.client.send(request.complete, as: upstream)
    }

    /// `wasRedirectedTo` is a fatal error, so the delegate is asked directly. That needs its session, for the queue.
    func approve(_ redirect: Redirect, decide: @escaping @Sendable (URLRequest?) -> Void) {
        guard let task = owner?.task, let delegate = task.delegate, let session = TaskInternals(task: task).session
        else { return decide(redirect.request) }
        session.delegateQueue.addOperation { [scope] in
            guard task.state == .running || task.state == .suspended else { return }
            Scope.run(in: scope) { ask([delegate], of: session, task: task, toFollow: redirect, decide: decide) }
        }
    }

    // MARK: Challenges

    /// If the response is a challenge, a copy that Foundation takes for a plain 401: a leading space, which means
    /// nothing in HTTP, hides the scheme from it. Else the task would hang, or retry on the real network.
    private static func challenge(in response: URLResponse) -> HTTPURLResponse? {
        guard let http = response as? HTTPURLResponse, http.statusCode == 401, let url = http.url,
            let value = http.value(forHTTPHeaderField: "WWW-Authenticate"), value.lowercased().contains("basic"),
            var fields = http.allHeaderFields as? [String: String]
        else { return nil }
        fields["WWW-Authenticate"] = " " + value
        return HTTPURLResponse(url: url, statusCode: 401, httpVersion: "HTTP/1.1", headerFields: fields)
    }

    private func mightHaveCredential(_ task: URLSessionTask) -> Bool {
        task.delegate != nil || binding.credentialStorage?.allCredentials.isEmpty == false
    }

    /// Foundation now asks the delegate. Given a credential, it stops this protocol and repeats the request itself.
    private func awaitCredential(for response: URLResponse) {
        let alarm = Alarm(at: .now() + Self.challengeSeconds) { [self] in
            let isWaiting = state.withLock { state in
                guard state.alarm != nil else { return false }
                // The body has been delivered, and Foundation keeps it.
                state = (Mailbox(Mailbox.Batch(response: response, isLast: true)), nil)
                return true
            }
            if isWaiting { owner?.task?.resume() }
        }
        state.withLock { $0.alarm = alarm }
    }
}
#endif
