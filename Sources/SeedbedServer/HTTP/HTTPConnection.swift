import Seedbed
import SeedbedChecks
import SeedbedEngine
import SeedbedIO

/// One client of a `StubServer`, served on its own thread.
struct HTTPConnection {
    let stream: HTTPStream
    let network: StubNetwork
    /// The one origin that the server stands in for, if it was named.
    let origin: String?
    let proxy: Proxy?
    let crossOrigin: CrossOrigin

    func serve() { stream.serve(answer) }

    /// Returns whether the connection stays open.
    private func answer(_ head: HTTPRequestHead) throws -> Bool {
        let own = "http://" + head.authority
        let request = StubRequest(
            method: head.method, url: (origin ?? proxy?.origin ?? own) + head.target, headers: head.headers.joined,
            body: try stream.body(of: head))
        if let reason = crossOrigin.refusal(of: request) {
            // A browser shows the body of this answer to nobody.
            warn(reason)
            network.engine.note(reason, at: nil, isMiss: true)
            try stream.send(Reply(status: 403, explaining: reason), method: request.method, isLast: true)
            return false
        }
        // A stub for any method is meant for the request after the preflight.
        if let reply = crossOrigin.preflight(for: request),
            network.engine.match(request)?.stub.pattern.method != "OPTIONS"
        {
            try stream.send(reply, method: request.method, isLast: !head.keepsAlive)
            return head.keepsAlive
        }

        let localizer = Localizer(own: own, standsIn: standsIn)
        if let handshake = SocketHandshake(head) {
            try serveSocket(handshake, head: head, request: request, localizer: localizer)
            return false
        }

        let outcome = try resolve(request)
        defer { outcome.ticket?.abandon() }
        var writer = ResponseWriter(stream, answering: head, ticket: outcome.ticket) { headers in
            crossOrigin.allowing(headers.map(localizer.localized), for: request)
        }
        if let alteration = outcome.alteration, let proxy {
            try stream.pause(seconds: alteration.delay)
            try proxy.forward(request, target: head.target, as: alteration, stub: outcome.answerer, to: &writer)
        } else {
            try writer.send(outcome)
        }
        return !writer.isLast
    }

    private func resolve(_ request: StubRequest) throws -> Outcome {
        let answer = Monitor<Outcome?>(nil)
        let ticket = network.engine.resolve(request) { outcome in answer.update { $0 = outcome } }
        do {
            return try stream.wait(on: answer) { $0 }
        } catch {
            ticket?.abandon()
            throw error
        }
    }

    private func standsIn(for other: String) -> Bool {
        other == proxy?.origin || origin.map { $0 == other } ?? network.engine.names(origin: other)
    }

    /// Answers a request for a WebSocket, and serves the socket until it ends. The connection closes afterwards.
    private func serveSocket(
        _ handshake: SocketHandshake, head: HTTPRequestHead, request: StubRequest, localizer: Localizer
    )
        throws
    {
        if let refusal = handshake.refusal(of: head) {
            return try stream.send(refusal, method: request.method, isLast: true)
        }
        let outcome = try resolve(request.asSocket)
        defer { outcome.ticket?.abandon() }
        if outcome.alteration != nil {
            outcome.ticket?.report(.end(URLError(.unsupportedURL)))
            let reason = "A stub server forwards no WebSocket. Give this one a stub with a \"socket\"."
            return try stream.send(Reply(status: 502, explaining: reason), method: "GET", isLast: true)
        }
        guard let link = outcome.socket else {
            var writer = ResponseWriter(stream, answering: head, ticket: outcome.ticket) {
                $0.map(localizer.localized) + [Header("Connection", "close")]
            }
            return try writer.send(outcome)
        }
        try stream.pause(seconds: outcome.delay)
        let headers = handshake.headers(adding: outcome.reply?.headers.map(localizer.localized) ?? [])
        SocketConnection(stream.socket).serve(link, headers: headers, reader: stream.reader)
    }
}
