#if HAS_ENGINE
import SeedbedCore

/// One task from its first request to its last byte: redirects, cookies, timeouts, pacing and cancelling.
///
/// Both client doors run on it. Its steps follow one another, on whatever thread the last one ended; only a timeout
/// or a cancellation can cut in, and those touch nothing but `state`.
final class Transfer: @unchecked Sendable {
    /// What the transfer is waiting for, and so must stop when it ends early.
    struct State {
        var isStarted = false
        var isFinished = false
        /// Counts the steps, so that a late timer or ticket of an earlier one is not kept.
        var step = 0
        var alarm: Alarm?
        var ticket: (any Ticket)?
        var hop: NetworkHop?
    }

    let backend: Backend
    let settings: SessionSettings
    let door: any TransferDelegate
    let state = Locked(State())
    private let body: RequestBody
    private let originalURL: URL?
    private(set) var request: URLRequest
    private(set) var cookies = CookieJar.Sent()
    private(set) var redirectCount = 0
    private(set) var startTime = DispatchTime(uptimeNanoseconds: 0)
    /// Once a redirect has left the first origin, the session's own credential headers stay behind.
    private(set) var hasLeftOrigin = false
    /// A redirect, and its body in case the app refuses to follow it.
    private var held: (next: URLRequest, received: Received)?

    init(
        _ request: URLRequest, body: RequestBody, backend: Backend, settings: SessionSettings,
        door: any TransferDelegate
    ) {
        self.request = request
        self.body = body
        self.backend = backend
        self.settings = settings
        self.door = door
        originalURL = request.url
    }

    func start() {
        let isFirst = state.withLock { state in
            defer { state.isStarted = true }
            return !state.isStarted && !state.isFinished
        }
        guard isFirst else { return }
        startTime = .now()
        guard body.isSlow(in: request) else { return readBody() }
        wait(since: startTime, step: 0)
        startThread(named: "Seedbed.body") { self.readBody() }
    }

    func cancel() { finish(URLError(code: NSURLErrorCancelled, url: originalURL, message: "cancelled")) }

    func finish(_ error: (any Error)?) {
        let last = state.exchange(State(isStarted: true, isFinished: true))
        guard !last.isFinished else { return }
        last.hop?.cancel()
        last.ticket?.abandon()
        door.finish(error)
    }

    func fail(_ code: Int, message: String? = nil) { finish(URLError(code: code, url: request.url, message: message)) }

    /// Ends the wait for the step before. Returns the new step's number, or `nil` if the transfer has ended.
    func nextStep(ticket: (any Ticket)? = nil) -> Int? {
        state.withLock { state in
            guard !state.isFinished else { return nil }
            state = State(isStarted: true, step: state.step + 1, ticket: ticket)
            return state.step
        }
    }

    // MARK: Asking

    private func readBody() {
        do {
            let whole = try body.read(into: request)
            guard let step = nextStep() else { return }
            ask(whole, step: step)
        } catch {
            finish(error)
        }
    }

    private func ask(_ next: URLRequest, step: Int) {
        request = next
        guard let url = next.url else { return fail(NSURLErrorBadURL) }
        var sent: StubRequest
        (sent, cookies) = settings.describe(next, url: url, cookies: backend.cookies)
        if hasLeftOrigin && next.value(forHTTPHeaderField: "Authorization") == nil {
            sent.headers = sent.headers.filter { !$0.key.equalsIgnoringCase("Authorization") }
        }
        if case .hidden = body { sent.isBodyHidden = sent.method != "GET" }
        let asked = DispatchTime.now()
        let limits = deadlines(since: asked)
        let ticket = backend.source.resolve(sent) { [sent] outcome in self.take(outcome, for: sent, asked: asked) }
        guard let ticket else { return }
        let isCancelled = state.withLock { state in
            if state.step == step && !state.isFinished {
                (state.ticket, state.alarm) = (ticket, timeoutAlarm(at: limits, url: url))
            }
            return state.isFinished
        }
        if isCancelled { ticket.abandon() }
    }

    private func take(_ outcome: Outcome, for sent: StubRequest, asked: DispatchTime) {
        guard let step = nextStep(ticket: outcome.ticket) else { return outcome.ticket?.abandon() ?? () }
        if backend.logs { warn("\(sent) -> \(outcome.summary)") }
        if let explanation = outcome.explanation, case .error(let code) = outcome.reply.ending {
            if backend.printsFailures { warn(explanation) }
            return fail(code, message: explanation)
        }
        guard !outcome.reply.isImmediate else {
            sendHead(of: outcome.reply, method: sent.method)
            if outcome.reply.hasBody(method: sent.method) { receive(outcome.reply.body) }
            return endAnswer()
        }
        play(Playback(outcome.reply, method: sent.method), of: outcome, from: asked, quietSince: asked, step: step)
    }

    // MARK: An answer's events, from a stub or from the network

    func receive(_ response: URLResponse, isFromNetwork: Bool) {
        if let http = response as? HTTPURLResponse, http.statusCode / 100 == 3,
            let next = Redirect.request(after: http, to: requestAsWritten)
        {
            held = (next, Received(response: response))
        } else {
            door.receive(response, isFirstHopOnNetwork: isFromNetwork && redirectCount == 0)
        }
    }

    func receive(_ data: Data) {
        if held == nil { door.receive(data) } else { held?.received.append(data) }
    }

    func endAnswer() {
        guard let (next, received) = held, let response = received.response as? HTTPURLResponse else {
            return finish(nil)
        }
        held = nil
        redirectCount += 1
        guard redirectCount <= Limits.redirects else {
            return fail(NSURLErrorHTTPTooManyRedirects, message: "There were more than \(Limits.redirects) redirects.")
        }
        guard nextStep() != nil else { return }
        door.approve(next, after: response) { [self] approved in
            guard let step = nextStep() else { return }
            guard let approved else {
                door.receive(response, isFirstHopOnNetwork: false)
                door.receive(received.body)
                return finish(nil)
            }
            guard approved.isHTTP, let from = request.url, let to = approved.url else {
                return fail(NSURLErrorUnsupportedURL, message: "A redirect leads to a URL that is not HTTP.")
            }
            hasLeftOrigin = hasLeftOrigin || Redirect.isCrossOrigin(from, to)
            ask(approved, step: step)
        }
    }

    /// The request without the cookies that Foundation put in it, which belong to the old URL.
    private var requestAsWritten: URLRequest {
        guard cookies.isFromJar else { return request }
        var written = request
        written.setValue(cookies.explicit, forHTTPHeaderField: "Cookie")
        return written
    }
}
#endif
