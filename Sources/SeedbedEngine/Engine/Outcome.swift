#if HAS_ENGINE
/// What the engine decided for a request.
package struct Outcome: Sendable {
    package enum Kind: Sendable {
        /// All of the answer is known, with its timing and its fault.
        case reply(Reply)
        /// The answer's events come one by one, from the test.
        case stream(Delivery)
        /// The real server answers.
        case network(Alteration)
        /// A WebSocket opens with `head`. The script stays with the engine that plays it.
        case socket(SocketScript, head: Reply)
    }

    package var kind: Kind
    /// Why Seedbed itself fails the request, as opposed to a failure that a stub asked for.
    package var explanation: String?
    package var isMiss = false
    /// What answered, for the log.
    package var answerer: String
    /// Set if the answer takes time, and the source wants to know what comes of it.
    package var ticket: (any Ticket)?
    /// Set for a WebSocket that is accepted, or goes to the network and is journalled.
    package var socket: (any SocketLink)?
    /// The request's number in the journal.
    package var number = 0
    /// The stub's reply, if a range or a 304 was made of it.
    var wholeReply: Reply?
    /// Whether a `TrafficEditor` has changed it.
    var isEdited = false

    package init(_ kind: Kind, answerer: String) {
        self.kind = kind
        self.answerer = answerer
    }

    package static func failure(_ explanation: String, code: URLError.Code = .resourceUnavailable) -> Outcome {
        var outcome = Outcome(.reply(Reply(ending: .error(code.rawValue))), answerer: "Seedbed")
        outcome.explanation = explanation
        return outcome
    }

    /// The reply, or a socket's head.
    package var reply: Reply? {
        switch kind {
        case .reply(let reply), .socket(_, let reply): reply
        case .stream, .network: nil
        }
    }

    /// How to change the real answer, if the request goes to the network.
    package var alteration: Alteration? { if case .network(let alteration) = kind { alteration } else { nil } }

    package var stream: Delivery? { if case .stream(let stream) = kind { stream } else { nil } }

    /// Whether the app could give up before it has all of the answer.
    package var takesTime: Bool { reply?.takesTime ?? true }

    /// The seconds before a reply starts, a socket opens or the real server is asked.
    package var delay: Double { reply?.delay ?? alteration?.delay ?? 0 }

    /// The events that a door hands to the app, unless the request goes to the network.
    ///
    /// - Parameter start: When the request was made, from which a reply's delay counts.
    package func delivery(method: String, url: URL? = nil, from start: DispatchTime = .now()) -> Delivery {
        stream ?? Delivery(reply.map { EventQueue($0, method: method, url: url) } ?? EventQueue(), from: start)
    }

    /// The outcome with what `change` makes of its reply for this one request.
    func changingReply(_ change: (Reply) -> Reply) -> Outcome {
        guard case .reply(let given) = kind else { return self }
        var outcome = self
        outcome.kind = .reply(change(given))
        if outcome.reply?.status != given.status { outcome.wholeReply = given }
        return outcome
    }

    /// Says that nobody waits for the answer any more.
    package func abandon() {
        stream?.close()
        ticket?.abandon()
    }

    /// What the request gets, in a few words.
    package var result: String {
        switch kind {
        case .reply(let reply): reply.summary
        case .stream: "a stream"
        case .network(let alteration): alteration.summary
        case .socket(_, let head): "\(head.status), a socket"
        }
    }

    /// What the request gets, and why.
    package var summary: String { "\(result), \(answerer)" }
}
#endif
