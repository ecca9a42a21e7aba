#if HAS_ENGINE
import Foundation

/// Where a door sends a request to learn its fate: an engine in this process, or one in the test's.
package protocol StubSource: AnyObject, Sendable {
    /// Calls `completion` at most once, possibly before returning. It is not called once the ticket has had its end.
    func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)?

    /// Fails the test that owns the stubs, if there is one, for something that a door has found.
    func complain(_ message: String, isMiss: Bool)
}

extension StubSource {
    package func complain(_ message: String, isMiss: Bool) {}
}

extension Engine {
    package func complain(_ message: String, isMiss: Bool) { note(message, at: nil, isMiss: isMiss) }
}

/// Where a door reports what the app gets, so that the journal holds that and not what was planned.
package protocol Ticket: AnyObject, Sendable {
    /// `done` runs once the journal has the event, or never will. Events after the first end are ignored.
    func report(_ event: ResponseEvent, done: (@Sendable () -> Void)?)
}

extension Ticket {
    package func report(_ event: ResponseEvent) { report(event, done: nil) }

    /// Says that nobody waits for the request any more.
    package func abandon() { report(.end(URLError(.cancelled))) }
}

/// A source's decision about a request.
package struct Outcome: Sendable {
    /// Where the rest of an answer comes from, once its plan has been played up to its `hang`.
    package enum Sequel: Sendable {
        case upstream(Alteration)
        case pushes(ResponseFeed)
        /// The script stays with the engine that plays it.
        case socket(SocketScript)
    }

    package var reply: ResponsePlan
    package var sequel: Sequel?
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

    package init(_ reply: ResponsePlan, then sequel: Sequel? = nil, answerer: String) {
        self.reply = reply
        self.sequel = sequel
        self.answerer = answerer
    }

    package static func failure(_ explanation: String, code: URLError.Code = .resourceUnavailable) -> Outcome {
        var outcome = Outcome(ResponsePlan(ending: .error(code.rawValue)), answerer: "Seedbed")
        outcome.explanation = explanation
        return outcome
    }

    /// How to change the real answer, if the request goes to the network.
    package var alteration: Alteration? { if case .upstream(let alteration) = sequel { alteration } else { nil } }
    /// The test's pushes, if the answer is a stream.
    package var feed: ResponseFeed? { if case .pushes(let feed) = sequel { feed } else { nil } }

    /// What the request gets, in a few words.
    package var result: String {
        switch sequel {
        case nil: reply.summary
        case .upstream(let alteration): alteration.summary
        case .pushes: "\(reply.status), a stream"
        case .socket: "\(reply.status), a socket"
        }
    }
    /// What the request gets, and why.
    package var summary: String { "\(result), \(answerer)" }
}
#endif
