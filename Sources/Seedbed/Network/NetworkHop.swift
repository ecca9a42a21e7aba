#if HAS_ENGINE
import SeedbedCore

/// One request to a real server. It follows no redirect, so that the next URL gets its chance at the stubs.
final class NetworkHop: Sendable {
    private struct State {
        /// `nil` once the hop has ended.
        var transfer: Transfer?
        var task: (any URLSessionDataTaskProtocol)?
        var received = Received()
        var isTooLargeToReport = false
    }

    /// On Linux all sessions share one queue, on which a `URLProtocol` runs and no task may be started or cancelled.
    private static let queue = DispatchQueue(label: "Seedbed.NetworkHop", qos: .userInitiated)

    let request: URLRequest
    private let ticket: (any Ticket)?
    private let state: Locked<State>
    /// Foundation's task, until it has completed.
    private let running = Locked<URLSessionTask?>(nil)

    init(_ request: URLRequest, ticket: (any Ticket)?, transfer: Transfer) {
        self.request = request
        self.ticket = ticket
        state = Locked(State(transfer: transfer))
    }

    var door: (any TransferDelegate)? { state.withLock { $0.transfer?.door } }

    /// - Parameter session: The app's session, if the task is one of its own.
    func start(on session: URLSession?, makeTask: @escaping @Sendable () -> any URLSessionDataTaskProtocol) {
        Self.queue.async { [self] in
            guard door != nil else { return }
            let task = makeTask()
            (task as? URLSessionTask)?.delegate = HopDelegate(hop: self, appDelegate: session?.delegate)
            state.withLock { $0.task = task }
            running.exchange(task as? URLSessionTask)
            task.resume()
        }
    }

    func cancel() {
        state.withLock { $0.transfer = nil }
        Self.queue.async { [self] in state.exchange(State()).task?.cancel() }
    }

    /// Runs `refuse` unless the hop was cancelled. Foundation on Linux traps if a redirect is answered after a
    /// cancellation, and the task is about to end anyway, so from here on it is not cancelled.
    func refuseRedirect(_ refuse: () -> Void) {
        let isAlive = state.withLock { state in
            if state.transfer != nil { state.task = nil }
            return state.transfer != nil
        }
        if isAlive { refuse() }
    }

    /// Only the first response counts.
    func receive(_ response: URLResponse) {
        let transfer: Transfer? = state.withLock { state in
            guard state.received.response == nil else { return nil }
            state.received.response = response
            return state.transfer
        }
        transfer?.receive(response, isFromNetwork: true)
    }

    func receive(_ data: Data) {
        let transfer = state.withLock { state in
            state.isTooLargeToReport = state.isTooLargeToReport || state.received.body.count + data.count > Limits.bytes
            if ticket != nil && !state.isTooLargeToReport { state.received.append(data) }
            return state.transfer
        }
        transfer?.receive(data)
    }

    /// The journal learns the answer before the app does, so that an app which exits at once is still recorded.
    func finish(_ error: (any Error)?) {
        let last = state.exchange(State())
        running.exchange(nil)?.awaitPendingCancellation()
        guard let transfer = last.transfer else { return }
        let error =
            error
            ?? (last.received.response == nil ? URLError(code: NSURLErrorBadServerResponse, url: request.url) : nil)
        let proceed: @Sendable () -> Void = {
            guard transfer.nextStep() != nil else { return }
            if let error { transfer.finish(error) } else { transfer.endAnswer() }
        }
        guard let ticket else { return proceed() }
        guard error == nil, !last.isTooLargeToReport, let response = last.received.response as? HTTPURLResponse else {
            let code =
                error.map { ($0 as? URLError)?.errorCode ?? NSURLErrorUnknown } ?? NSURLErrorDataLengthExceedsMaximum
            return ticket.report(ResponsePlan(ending: .error(code)), done: proceed)
        }
        ticket.report(ResponsePlan(response, body: last.received.body), done: proceed)
    }
}

extension ResponsePlan {
    /// What a real server answered. Foundation joins repeated headers, so cookies are taken apart again.
    package init(_ response: HTTPURLResponse, body: Data) {
        let fields = response.allHeaderFields.map { Header("\($0.key)", "\($0.value)") }.sorted { $0.name < $1.name }
        let headers = fields.flatMap { field in
            field.isNamed("Set-Cookie") ? Header.splitCookies(field.value).map { Header(field.name, $0) } : [field]
        }
        self.init(status: response.statusCode, headers: headers, body: body)
    }
}

/// The delegate of a hop's task.
final class HopDelegate: NSObject, URLSessionTaskDelegate {
    let hop: NetworkHop
    /// The delegate of the app's own session, if the task runs there.
    let appDelegate: (any URLSessionDelegate)?

    init(hop: NetworkHop, appDelegate: (any URLSessionDelegate)?) {
        self.hop = hop
        self.appDelegate = appDelegate
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        hop.refuseRedirect { completionHandler(nil) }
    }
}
#endif
