#if HAS_ENGINE
import SeedbedCore

extension Transfer {
    /// Delivers each event that is due, and waits for the next.
    func play(_ playback: Playback, of outcome: Outcome, from start: DispatchTime, quietSince: DispatchTime, step: Int)
    {
        var (rest, quietSince) = (playback, quietSince)
        while case let before = rest, let (due, event) = rest.next() {
            if due > 0 {
                let time = start.adding(seconds: due)
                guard time <= .now(), time <= deadlines(since: quietSince) else {
                    return wait(since: quietSince, step: step, until: time) { [quietSince] in
                        guard let step = self.nextStep(ticket: outcome.ticket) else { return }
                        self.play(before, of: outcome, from: start, quietSince: quietSince, step: step)
                    }
                }
                quietSince = time
            }
            switch (event, outcome.reply.ending) {
            case (.head, _): sendHead(of: outcome.reply, method: request.httpMethod ?? "GET")
            case (.data(let data), _): receive(data)
            case (.end, .complete): endAnswer()
            case (.end, .error(let code)): fail(code)
            case (.end, .hang): wait(since: quietSince, step: step)
            case (.end, .network): goToNetwork(reportingTo: outcome.ticket)
            }
        }
    }

    /// Runs `action` at `time`, unless a timeout comes first. Without a time, only the timeout is left.
    func wait(
        since quiet: DispatchTime, step: Int, until time: DispatchTime? = nil, action: (@Sendable () -> Void)? = nil
    ) {
        let (deadline, url) = (deadlines(since: quiet), request.url)
        state.withLock { state in
            guard state.step == step, !state.isFinished else { return }
            if let time, let action, time <= deadline {
                state.alarm = Alarm(at: time, action)
            } else {
                state.alarm = timeoutAlarm(at: deadline, url: url)
            }
        }
    }

    /// The earlier of the request's timeout, which each event restarts, and the resource's, which nothing does.
    func deadlines(since quiet: DispatchTime) -> DispatchTime {
        min(quiet.adding(seconds: settings.timeout(for: request)), resourceDeadline)
    }

    func timeoutAlarm(at deadline: DispatchTime, url: URL?) -> Alarm {
        Alarm(at: deadline) {
            self.finish(URLError(code: NSURLErrorTimedOut, url: url, message: "The request timed out."))
        }
    }

    private var resourceDeadline: DispatchTime {
        startTime.adding(seconds: settings.resourceTimeout > 0 ? settings.resourceTimeout : .infinity)
    }

    func sendHead(of reply: ResponsePlan, method: String) {
        let headers = reply.sentHeaders(method: method)
        guard let url = request.url,
            let response = HTTPURLResponse(
                url: url, statusCode: reply.status, httpVersion: "HTTP/1.1", headerFields: headers.joined)
        else { return fail(NSURLErrorBadServerResponse) }
        if !reply.headers.isEmpty, settings.acceptsCookies, request.httpShouldHandleCookies,
            let storage = settings.cookieStorage
        {
            for header in reply.headers where header.isNamed("Set-Cookie") {
                backend.cookies.store(header.value, from: url, in: storage)
            }
        }
        receive(response, isFromNetwork: false)
    }

    /// The real session keeps the request's timeout itself.
    private func goToNetwork(reportingTo ticket: (any Ticket)?) {
        var request = request
        // The real session would add its own credentials, unless the request has a value in their place.
        if hasLeftOrigin, settings.additionalHeaders.value("Authorization") != nil,
            request.value(forHTTPHeaderField: "Authorization") == nil
        {
            request.setValue("", forHTTPHeaderField: "Authorization")
        }
        let hop = NetworkHop(request, ticket: ticket, transfer: self)
        let (deadline, url, cookies) = (resourceDeadline, request.url, cookies)
        let isWanted = state.withLock { state in
            if !state.isFinished { (state.hop, state.alarm) = (hop, timeoutAlarm(at: deadline, url: url)) }
            return !state.isFinished
        }
        if isWanted { door.send(hop, cookies: cookies) }
    }
}
#endif
