#if HAS_ENGINE
import SeedbedEngine

/// One task from its first request to its last byte: redirects, cookies, timeouts, pacing and cancelling. Both client
/// doors run on it.
///
/// It is `Sendable` because its steps follow one another, on whatever thread the last one ended. Only a timeout or a
/// cancellation can cut in, and those touch nothing but `state`.
final class Transfer: @unchecked Sendable {
    /// What the transfer is waiting for, and so must stop when it ends early.
    struct State {
        var isStarted = false
        var isFinished = false
        /// Whether the journal already has the whole answer, which is being handed over. It is too late to cancel.
        var isAnswered = false
        /// Counts the steps, so that a late timer or ticket of an earlier one is not kept.
        var step = 0
        var alarm: Alarm?
        /// Where to report what the app gets of the present answer.
        var ticket: (any Ticket)?
        var upstream: UpstreamRequest?
        var delivery: Delivery?
    }

    /// The start of an answer that the app does not get yet.
    enum Held {
        /// The body is kept in case the app refuses to follow.
        case redirect(Redirect, body: Data)
        case sniffed(URLResponse, body: Data)
    }

    let backend: Backend
    let settings: SessionSettings
    let delegate: any TransferDelegate
    let state = Locked(State())
    let original: URLRequest
    private let body: RequestBody
    private let closureDepth: Int
    /// Why the door can hand the app no answer.
    var reasonToFail: String?
    /// The request that is being answered, which after a redirect is not the original.
    private(set) var current: OutgoingRequest?
    private(set) var redirects: Redirect.History
    private(set) var startTime = DispatchTime(uptimeNanoseconds: 0)
    var held: Held?
    /// A stub's answer so far, if the app's cache is to get it.
    var cacheable: Received?

    init(
        _ request: URLRequest, body: RequestBody, from caller: Caller, after redirects: Redirect.History = .init(),
        backend: Backend, settings: SessionSettings, delegate: any TransferDelegate
    ) {
        original = request
        self.body = body
        closureDepth = caller.closureDepth
        self.redirects = redirects
        self.backend = backend
        self.settings = settings
        self.delegate = delegate
    }

    var url: URL? { (current?.written ?? original).url }

    func start() {
        let isFirst = state.withLock { state in
            defer { state.isStarted = true }
            return !state.isStarted && !state.isFinished
        }
        guard isFirst else { return }
        startTime = .now()
        guard body.isSlow(in: original) else { return readBody() }
        wait(since: startTime, step: 0)
        let read: @Sendable () -> Void = { self.readBody() }
        let engine = backend.scope?.engine
        startThread(
            named: "Seedbed.body",
            engine?.trackIncoming(body.preview(in: original, settings: settings), during: read) ?? read)
    }

    func cancel() {
        finish(URLError(code: NSURLErrorCancelled, url: original.url, message: "cancelled"), unlessAnswered: true)
    }

    func fail(_ code: Int, message: String? = nil) { finish(URLError(code: code, url: url, message: message)) }

    /// Ends the task, unless it has ended. The journal learns of it before the app does, so that a test which sees
    /// the result in the app finds it in the journal.
    func finish(_ error: (any Error)?, unlessAnswered: Bool = false) {
        let last: State? = state.withLock { state in
            guard !state.isFinished, !(unlessAnswered && state.isAnswered) else { return nil }
            defer { state = State(isStarted: true, isFinished: true, step: state.step) }
            return state
        }
        guard let last else { return }
        last.upstream?.cancel()
        last.delivery?.close()
        let given = (error as? SeedbedError).map {
            URLError(code: $0.urlErrorCode, url: original.url, message: "\($0)")
        }
        if let given, backend.printsFailures { warn(given.localizedDescription) }
        guard let ticket = last.ticket else { return delegate.finish(given ?? error) }
        ticket.report(.end(error)) { [delegate] in delegate.finish(given ?? error) }
    }

    /// Ends the wait for the step before. Returns the new step's number, or `nil` if the transfer has ended.
    func nextStep(_ change: (inout State) -> Void = { _ in }) -> Int? {
        state.withLock { state in
            guard !state.isFinished else { return nil }
            state.step += 1
            state.alarm = nil
            change(&state)
            return state.step
        }
    }

    // MARK: Asking

    private func readBody() {
        do {
            let whole = try body.read(into: original)
            if let step = nextStep() { ask(whole, step: step) }
        } catch {
            finish(error)
        }
    }

    private func ask(_ request: URLRequest, step: Int) {
        let outgoing = OutgoingRequest(
            request, settings: settings, jar: backend.cookies, hasLeftOrigin: redirects.hasLeftOrigin)
        current = outgoing
        if reasonToFail == nil, answerFromCache(outgoing) { return }
        var sent = reasonToFail != nil && request.isSocket ? outgoing.sent.asSocket : outgoing.sent
        sent.reasonToFail = reasonToFail
        sent.closureDepth = closureDepth
        if case .hidden = body { sent.isBodyHidden = sent.method != "GET" }
        let asked = DispatchTime.now()
        let ticket = backend.source.resolve(sent) { outcome in self.proceed(with: outcome, asked: asked) }
        guard let ticket else { return }
        // Unless the outcome has come already, this waits for it.
        let wasCancelled = state.withLock { state in
            guard state.step == step else { return false }
            guard !state.isFinished else { return true }
            state.ticket = ticket
            state.alarm = timeoutAlarm(at: deadline(for: request, quietSince: asked), url: request.url)
            return false
        }
        if wasCancelled { ticket.abandon() }
    }

    private func proceed(with outcome: Outcome, asked: DispatchTime) {
        let step = nextStep { state in
            state.ticket = outcome.ticket
            // Following a redirect takes longer, and can still be cancelled.
            state.isAnswered = outcome.reply.map { !$0.takesTime && $0.status / 100 != 3 } ?? false
        }
        guard let step else { return outcome.abandon() }
        if backend.logs, let current { warn("\(current.sent) -> \(outcome.summary)") }
        if let explanation = outcome.explanation, case .error(let code) = outcome.reply?.ending {
            if backend.printsFailures { warn(explanation) }
            return fail(code, message: explanation)
        }
        outcome.ticket?.whenCutOff { self.finish($0) }
        deliver(outcome, asked: asked, step: step)
    }

    // MARK: Redirects

    /// Follows a redirect whose answer has ended, if the app agrees.
    func follow(_ redirect: Redirect, body: Data) {
        guard redirect.history.count <= Limits.redirects else {
            return fail(NSURLErrorHTTPTooManyRedirects, message: "There were more than \(Limits.redirects) redirects.")
        }
        var ticket: (any Ticket)?
        let step = nextStep { state in
            ticket = state.ticket
            state = State(isStarted: true, step: state.step)
        }
        guard step != nil else { return }
        let askApp: @Sendable () -> Void = { [self] in
            delegate.approve(redirect) { self.proceed(with: $0, after: redirect, body: body) }
        }
        if let ticket { ticket.report(.end(nil), done: askApp) } else { askApp() }
    }

    private func proceed(with approved: URLRequest?, after redirect: Redirect, body: Data) {
        guard let step = nextStep() else { return }
        guard let approved else {
            delegate.receive(redirect.response, isFirstHopOnNetwork: false)
            delegate.receive(body)
            return finish(nil)
        }
        guard approved.isHTTP else {
            return fail(NSURLErrorUnsupportedURL, message: "A redirect leads to a URL that is not HTTP.")
        }
        redirects = redirects.adding(from: url, to: approved.url)
        ask(approved, step: step)
    }
}
#endif
