import SeedbedControl
import SeedbedCore
import SeedbedWire

/// One client of a `StubServer`, served on its own thread.
struct HTTPConnection {
    /// How long a client may send or take nothing.
    private static let idleSeconds = 300.0

    private let socket: Socket
    private let network: StubNetwork
    private let origin: String?
    private let reader: ByteReader

    init(_ socket: Socket, network: StubNetwork, origin: String?) {
        self.socket = socket
        self.network = network
        self.origin = origin
        reader = ByteReader(socket)
        reader.timeout = Self.idleSeconds
    }

    func serve() {
        do {
            while try withAutoreleasePool(serveOneRequest) {}
        } catch let refusal as HTTPRefusal {
            try? play(
                ResponsePlan(status: refusal.status, explaining: refusal.reason), method: "GET", isLast: true,
                isChunked: false
            )
        } catch {
            return
        }
        // Closing with input unread would reset the connection, and the client might lose the answer.
        socket.endWriting()
        reader.timeout = 2
        let deadline = DispatchTime.now() + 10
        while .now() < deadline, (try? reader.read(16 << 10)) != nil {}
    }

    /// Returns whether the connection stays open.
    private func serveOneRequest() throws -> Bool {
        let head = try HTTPRequestHead(from: reader)
        if head.expectsContinue { try write(Data("HTTP/1.1 100 Continue\r\n\r\n".utf8)) }
        let own = "http://" + head.authority
        let request = StubRequest(
            method: head.method, url: (origin ?? own) + head.target, headers: head.headers.joined,
            body: try head.readBody(from: reader))
        let outcome = try resolve(request)
        var reply =
            outcome.explanation.map { ResponsePlan(status: outcome.isMiss ? 404 : 500, explaining: $0) }
            ?? outcome.reply
        reply.headers = reply.headers.filter { !$0.isNamed("Connection") }.map { localized($0, to: own) }
        let isLast = !head.keepsAlive || outcome.reply.headers.value("Connection")?.equalsIgnoringCase("close") == true
        defer { outcome.ticket?.abandon() }
        try play(reply, of: outcome, method: request.method, isLast: isLast, isChunked: !head.isHTTP10)
        return !isLast
    }

    private func resolve(_ request: StubRequest) throws -> Outcome {
        let answer = Monitor<Outcome?>(nil)
        let ticket = network.engine.resolve(request) { outcome in answer.update { $0 = outcome } }
        while true {
            if let outcome = answer.block(timeout: .milliseconds(200), { $0 }) { return outcome }
            guard socket.hasHungUp else { continue }
            ticket?.abandon()
            throw Socket.Closed()
        }
    }

    /// A stub's redirects and cookies name its real host, for which this server stands in.
    private func localized(_ header: Header, to own: String) -> Header {
        if header.isNamed("Set-Cookie") {
            let parts = header.value.pieces(";")
            let kept = parts.dropFirst().filter {
                !["domain", "secure"].contains($0.cut(at: "=").before.trimmed.lowercased())
            }
            return Header(header.name, ([parts[0]] + kept).joined(separator: ";"))
        }
        guard header.isNamed("Location"), let target = NormalURL(header.value)?.origin, !target.isEmpty,
            origin.map({ $0 == target }) ?? network.engine.names(origin: target)
        else { return header }
        return Header(header.name, own + NormalURL.split(url: header.value).rest)
    }

    /// A fault ends the connection, which is all that a client can see of one.
    private func play(
        _ reply: ResponsePlan, of outcome: Outcome? = nil, method: String, isLast: Bool, isChunked canChunk: Bool
    ) throws {
        let isChunked = canChunk && reply.chunks != nil && reply.hasBody(method: method)
        let start = DispatchTime.now()
        var unsent = Data()
        func flush() throws {
            try write(unsent)
            unsent = Data()
        }
        func send(_ data: Data) throws {
            outcome?.ticket?.report(.data(data))
            if isChunked { unsent += Data("\(String(data.count, radix: 16))\r\n".utf8) }
            if data.count > 64 << 10 {
                try flush()
                try write(data)
            } else {
                unsent += data
            }
            if isChunked { unsent += Data("\r\n".utf8) }
        }
        for (due, event) in Playback(reply, method: method) {
            if due > 0, case let time = start.adding(seconds: due), time > .now() {
                try flush()
                try socket.pause(until: time)
            }
            switch event {
            case .head:
                outcome?.ticket?.report(.head(reply))
                var headers = reply.sentHeaders(method: method)
                if isChunked { headers.append(Header("Transfer-Encoding", "chunked")) }
                if isLast { headers.append(Header("Connection", "close")) }
                let lines =
                    ["HTTP/1.1 \(reply.status) \(reasonPhrase(for: reply.status))"]
                    + headers.map { "\($0.name): \($0.value)" }
                unsent += Data((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8)
            case .data(let data): try send(data)
            case .end: break
            }
        }
        var error: (any Error)?
        if case .error(let code) = reply.ending { error = URLError(code: code, url: nil) }
        if reply.ending == .hang {
            try flush()
            error = try relay(outcome?.feed) {
                try send($0)
                try flush()
            }
        }
        outcome?.ticket?.report(.end(error))
        if isChunked && error == nil { unsent += Data("0\r\n\r\n".utf8) }
        try flush()
        guard error == nil else { throw Socket.Closed() }
    }

    /// Passes on the test's pushes, and returns the error that they end with. It throws once the client has hung up.
    private func relay(_ feed: ResponseFeed?, to send: (Data) throws -> Void) throws -> (any Error)? {
        if feed == nil { try socket.pause(until: .distantFuture) }
        let inbox = Monitor<[ResponseEvent]>([])
        feed?.listen { event in inbox.update { $0.append(event) } }
        while !socket.hasHungUp {
            let events = inbox.block(timeout: .milliseconds(200)) { events in
                defer { events = [] }
                return events.isEmpty ? nil : events
            }
            for event in events ?? [] {
                if case .data(let data) = event { try send(data) }
                if case .end(let error) = event { return error }
            }
        }
        throw Socket.Closed()
    }

    private func write(_ data: Data) throws { try socket.write(data, timeout: Self.idleSeconds) }
}
