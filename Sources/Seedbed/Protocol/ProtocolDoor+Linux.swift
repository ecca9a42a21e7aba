#if HAS_ENGINE && !canImport(Darwin)
import SeedbedCore

/// Hands a transfer's result to Foundation on Linux.
///
/// There the client may be called only on the session's queue, and only once with data: a completion handler would
/// keep just the last piece. So the result is gathered, and `task.resume()` re-enters `startLoading` to deliver it.
final class ProtocolDoor: TransferDelegate, @unchecked Sendable {
    private struct State {
        var received = Received()
        var error: (any Error)?
        var isReady = false
        /// Whether Foundation may treat a 401 as a challenge.
        var raisesChallenge = false
        /// Whether `startLoading` will run without being asked: it is running now, or the app suspended the task.
        var isEntryAssured = false
        var isOver = false
        var alarm: Alarm?
    }

    /// Foundation gives no sign if the delegate offers no credential. After this long the 401 is delivered.
    private static let challengeSeconds = 5.0

    /// Foundation makes a protocol in the task that resumed the request.
    static let seesCurrentTask = true

    private weak var owner: SeededURLProtocol?
    private let binding: ProtocolBinding
    private let state = Locked(State())

    init(_ owner: SeededURLProtocol, binding: ProtocolBinding) {
        self.owner = owner
        self.binding = binding
    }

    func requestBody() throws -> RequestBody {
        guard !(owner?.task is URLSessionDownloadTask) else {
            throw SeedbedError.invalid(
                "Foundation on Linux lets no URLProtocol answer a download task. Download with Config.urlSession, or "
                    + "use a data task.")
        }
        return owner?.task is URLSessionUploadTask ? .hidden : .inRequest
    }

    /// One protocol instance follows all of a task's redirects.
    var redirects: Redirect.History { Redirect.History() }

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
        state.withLock { $0.isEntryAssured = true }
        start()
        let result: State? = state.withLock { state in
            state.isEntryAssured = false
            guard state.isReady, !state.isOver else { return nil }
            defer { (state.isOver, state.received) = (true, Received()) }
            return state
        }
        guard let result, let client = owner.client else { return }
        if var response = result.received.response {
            if let challenge = Self.challenge(in: response) {
                if result.raisesChallenge && result.error == nil && mightHaveCredential(task) {
                    awaitCredential(then: result)
                } else {
                    response = challenge
                }
            }
            client.urlProtocol(owner, didReceive: response, cacheStoragePolicy: .notAllowed)
        }
        if !result.received.body.isEmpty { client.urlProtocol(owner, didLoad: result.received.body) }
        if let error = result.error {
            client.urlProtocol(owner, didFailWithError: error)
        } else {
            client.urlProtocolDidFinishLoading(owner)
        }
    }

    /// Whether the task is over. Foundation also calls `stopLoading` to suspend it.
    func stop() -> Bool {
        let isOver = owner?.task.map { $0.state == .canceling || $0.state == .completed } ?? true
        state.withLock { state in
            state.isOver = state.isOver || isOver || state.alarm != nil
            (state.isEntryAssured, state.alarm) = (true, nil)
        }
        return isOver
    }

    func receive(_ response: URLResponse, isFirstHopOnNetwork: Bool) {
        state.withLock {
            if !$0.isReady { ($0.received.response, $0.raisesChallenge) = (response, isFirstHopOnNetwork) }
        }
    }

    func receive(_ data: Data) { state.withLock { if !$0.isReady { $0.received.append(data) } } }

    func finish(_ error: (any Error)?) {
        let needsEntry = state.withLock { state in
            (state.error, state.isReady) = (error, true)
            return !state.isEntryAssured && !state.isOver
        }
        if needsEntry { owner?.task?.resume() }
    }

    func send(_ request: OutgoingRequest, as upstream: UpstreamRequest) {
        binding.client.send(request.complete, as: upstream)
    }

    /// `wasRedirectedTo` is a fatal error, and there is no other way onto the delegate's queue.
    func approve(_ redirect: Redirect, decide: @escaping @Sendable (URLRequest?) -> Void) { decide(redirect.request) }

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
    private func awaitCredential(then result: State) {
        // The body has been delivered, and Foundation keeps it.
        let plain = State(received: Received(response: result.received.response), isReady: true)
        let alarm = Alarm(at: .now() + Self.challengeSeconds) { [self] in
            let isWaiting = state.withLock { state in
                defer { if state.alarm != nil { state = plain } }
                return state.alarm != nil
            }
            if isWaiting { owner?.task?.resume() }
        }
        state.withLock { $0.alarm = alarm }
    }
}
#endif
