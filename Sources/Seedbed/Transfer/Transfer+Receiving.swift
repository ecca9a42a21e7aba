#if HAS_ENGINE
import SeedbedEngine

// Passing an answer's events to the journal and the app, whether they come from a stub or from the network.
extension Transfer {
    func receive(_ event: ResponseEvent) {
        if case .end(let error) = event { return end(with: error) }
        let (isFinished, ticket) = state.withLock { ($0.isFinished, $0.ticket) }
        guard !isFinished else { return }
        ticket?.report(event)
        if case .head(let head, let real) = event { receive(head, real: real) }
        if case .data(let data) = event { receive(body: data) }
    }

    private func receive(_ given: Reply, real: URLResponse?) {
        let head = settings.habits.addingNoSniffHeader(given)
        guard let current, let response = real ?? backend.responses.response(with: head, to: current) else {
            return fail(NSURLErrorBadServerResponse)
        }
        if real == nil { settings.storeCookies(of: head, for: current.written, in: backend.cookies) }
        cacheable = real == nil && cache != nil ? Received(response: response) : nil
        if head.status / 100 == 3, let http = response as? HTTPURLResponse,
            let redirect = Redirect(http, to: current.written, history: redirects, habits: settings.habits)
        {
            held = .redirect(redirect, body: Data())
        } else if real == nil, head.takesTime, settings.habits.sniffs(head) {
            held = .sniffed(response, body: Data())
        } else {
            delegate.receive(
                response, isFirstHopOnNetwork: real != nil && redirects.count == 0 && !backend.isDemo)
        }
    }

    private func receive(body data: Data) {
        cacheable?.append(data)
        switch held {
        case nil:
            delegate.receive(data)
        case .redirect(let redirect, var body):
            held = nil
            body.append(data)
            held = .redirect(redirect, body: body)
        case .sniffed(let response, let body):
            held = .sniffed(response, body: body + data)
            if body.count + data.count >= settings.habits.sniffedLength { releaseSniffed() }
        }
    }

    private func end(with error: (any Error)?) {
        if let answer = cacheable.take(), error == nil, let current {
            cache?.update(with: answer, to: current, from: backend)
        }
        if error == nil, case .redirect(let redirect, let body) = held {
            held = nil
            return follow(redirect, body: body)
        }
        releaseSniffed()
        finish(error)
    }

    private func releaseSniffed() {
        guard case .sniffed(let response, let body) = held else { return }
        held = nil
        delegate.receive(response, isFirstHopOnNetwork: false)
        delegate.receive(body)
    }
}

extension SessionSettings {
    func storeCookies(of head: Reply, for request: URLRequest, in jar: CookieJar) {
        guard !head.headers.isEmpty, acceptsCookies, request.httpShouldHandleCookies, let url = request.url,
            let storage = cookieStorage
        else { return }
        for header in head.headers where header.isNamed("Set-Cookie") {
            jar.store(header.value, from: url, in: storage)
        }
    }
}
#endif
