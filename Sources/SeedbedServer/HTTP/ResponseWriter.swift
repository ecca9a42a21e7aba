import Seedbed
import SeedbedEngine
import SeedbedIO

/// Writes one response as it comes, and tells the journal what the client gets.
///
/// A fault ends the connection, which is all that a client can see of one: the call then throws `Socket.Closed`.
struct ResponseWriter {
    private let stream: HTTPStream
    private let request: HTTPRequestHead
    private let ticket: (any Ticket)?
    private let finishing: ([Header]) -> [Header]
    private var unsent = Data()
    private var hasBody = true
    private var isChunked = false
    /// How much more the client expects, if the head has told it.
    private var bytesLeft: Int?
    private(set) var hasHead = false
    private(set) var hasEnded = false
    /// Whether the connection closes after this response.
    private(set) var isLast: Bool

    /// - Parameter finishing: Makes the last changes to the headers, which the journal does not show.
    init(
        _ stream: HTTPStream, answering request: HTTPRequestHead, ticket: (any Ticket)?,
        finishing: @escaping ([Header]) -> [Header]
    ) {
        self.stream = stream
        self.request = request
        self.ticket = ticket
        self.finishing = finishing
        isLast = !request.keepsAlive
    }

    /// Sends what the engine decided, at its pace. If Seedbed itself fails the request, the response says why.
    mutating func send(_ outcome: Outcome) throws {
        if let explanation = outcome.explanation {
            return try send(Reply(status: outcome.isMiss ? 404 : 500, explaining: explanation))
        }
        try relay(outcome.delivery(method: method))
    }

    private mutating func send(_ reply: Reply) throws { try relay(Delivery(EventQueue(reply, method: method))) }

    /// Sends a delivery's events until its end.
    ///
    /// - Parameter explaining: Given for a real answer, whose headers are sent as they are. It makes the response for an
    ///   error that comes before any head.
    mutating func relay(_ delivery: Delivery, explaining: ((any Error) -> Reply)? = nil) throws {
        let inbox = Monitor<[ResponseEvent]>([])
        delivery.listen { event in inbox.update { $0.append(event) } }
        defer { delivery.close() }
        while !hasEnded {
            let events = try stream.wait(on: inbox) { events in
                defer { events = [] }
                return events.isEmpty ? nil : events
            }
            for event in events {
                if case .end(let error?) = event, !hasHead, let explaining {
                    ticket?.report(event)
                    return try send(explaining(error))
                }
                switch event {
                case .head(let head, _):
                    begin(head, headers: explaining == nil ? head.sentHeaders(method: method) : head.headers)
                case .data(let data): try append(data)
                case .end(let error): try end(error)
                }
            }
            try flush()
        }
    }

    private var method: String { request.method.uppercased() }

    private mutating func begin(_ reply: Reply, headers given: [Header]) {
        ticket?.report(.head(reply))
        hasHead = true
        hasBody = reply.hasBody(method: method)
        isChunked = hasBody && !request.isHTTP10 && given.value("Content-Length") == nil
        isLast = isLast || given.value("Connection")?.equalsIgnoringCase("close") == true
        var headers = finishing(given.filter { !$0.isNamed("Connection") })
        if isChunked { headers.append(Header("Transfer-Encoding", "chunked")) }
        bytesLeft = hasBody ? given.value("Content-Length").flatMap { Int($0) } : reply.ending == .complete ? 0 : nil
        count(0)
        unsent += HTTPStream.head(status: reply.status, headers: headers, isLast: isLast)
    }

    private mutating func append(_ data: Data) throws {
        // An empty chunk would end the body.
        guard hasBody, !data.isEmpty else { return }
        ticket?.report(.data(data))
        count(data.count)
        if isChunked { unsent += Data("\(String(data.count, radix: 16))\r\n".utf8) }
        if data.count > 64 << 10 {
            try flush()
            try stream.write(data)
        } else {
            unsent += data
        }
        if isChunked { unsent += Data("\r\n".utf8) }
    }

    /// Reports the end before the last bytes of a stated length are sent, since the client may then read the journal.
    private mutating func count(_ length: Int) {
        bytesLeft? -= length
        if bytesLeft == 0 { ticket?.report(.end(nil)) }
    }

    private mutating func end(_ error: (any Error)?) throws {
        ticket?.report(.end(error))
        hasEnded = true
        if isChunked && error == nil { unsent += Data("0\r\n\r\n".utf8) }
        try flush()
        guard error == nil else { throw Socket.Closed() }
    }

    private mutating func flush() throws {
        try stream.write(unsent)
        unsent = Data()
    }
}
