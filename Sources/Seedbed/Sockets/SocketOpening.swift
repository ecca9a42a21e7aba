#if HAS_ENGINE
import SeedbedEngine

/// The handshake of a seeded WebSocket: it asks for an outcome, and waits out the outcome's delay or the timeout.
///
/// It is `Sendable` because the task's queue alone touches its variables.
final class SocketOpening: @unchecked Sendable {
    enum Result {
        case accepted(any SocketLink, headers: [Header], response: URLResponse?)
        case network(URLRequest, Outcome)
        case failed(any Error, response: URLResponse? = nil)
    }

    private let request: URLRequest
    /// The same request as HTTP, by whose URL cookies go.
    private let outgoing: OutgoingRequest
    private let backend: Backend
    private let settings: SessionSettings
    private let queue: DispatchQueue
    /// `nil` once the handshake is over.
    private var completion: ((Result) -> Void)?
    private var ticket: (any Ticket)?
    private var alarms: [Alarm] = []

    init(_ request: URLRequest, backend: Backend, settings: SessionSettings, queue: DispatchQueue) {
        var plain = request
        plain.url = request.url.flatMap { URL(string: $0.absoluteString.asHTTPURL) }
        outgoing = OutgoingRequest(plain, settings: settings, jar: backend.cookies)
        self.request = request
        self.backend = backend
        self.settings = settings
        self.queue = queue
    }

    func start(then completion: @escaping (Result) -> Void) {
        self.completion = completion
        after(settings.timeout(for: request)) { self.fail(NSURLErrorTimedOut, message: "The request timed out.") }
        ticket = backend.source.resolve(outgoing.sent.asSocket) { outcome in self.queue.async { self.schedule(outcome) }
        }
    }

    func cancel() {
        completion = nil
        alarms = []
        ticket?.abandon()
    }

    private func schedule(_ outcome: Outcome) {
        guard completion != nil else { return }
        ticket = outcome.ticket
        if backend.logs { warn("\(outgoing.sent.asSocket) -> \(outcome.summary)") }
        if backend.printsFailures, let explanation = outcome.explanation { warn(explanation) }
        ticket?.whenCutOff { [weak self, queue] error in
            queue.async { [weak self] in
                if self?.completion != nil { self?.fail(error.urlErrorCode, message: error.message) }
            }
        }
        guard outcome.delay > 0 else { return play(outcome) }
        after(outcome.delay) { self.play(outcome) }
    }

    private func play(_ outcome: Outcome) {
        if outcome.alteration != nil {
            var real = outgoing.forAppSession
            real.url = request.url
            if backend.isDemo { real.httpShouldHandleCookies = false }
            return finish(.network(real, outcome))
        }
        // A streamed response never has the status 101, so it refuses the handshake too.
        let reply = outcome.reply ?? Reply()
        guard reply.hasHead else {
            if case .error(let code) = reply.ending { fail(code, message: outcome.explanation) }
            return
        }
        settings.storeCookies(of: reply, for: outgoing.written, in: backend.cookies)
        let response = request.url.flatMap {
            HTTPURLResponse(
                url: $0, statusCode: reply.status, httpVersion: "HTTP/1.1", headerFields: reply.headers.joined)
        }
        if let link = outcome.socket { return finish(.accepted(link, headers: reply.headers, response: response)) }
        let message = "The WebSocket's handshake got \(reply.status), not 101, from \(outcome.answerer)."
        ticket?.report(.head(reply))
        ticket?.report(.end(nil))
        finish(
            .failed(URLError(code: NSURLErrorBadServerResponse, url: request.url, message: message), response: response)
        )
    }

    private func fail(_ code: Int, message: String?) {
        let error = URLError(code: code, url: request.url, message: message)
        ticket?.report(.end(error))
        finish(.failed(error))
    }

    private func finish(_ result: Result) {
        alarms = []
        completion.take()?(result)
    }

    private func after(_ seconds: Double, _ action: @escaping @Sendable () -> Void) {
        let alarm = Alarm(at: .now().adding(seconds: seconds)) {
            self.queue.async { if self.completion != nil { action() } }
        }
        alarms.append(alarm)
    }
}
#endif
