#if HAS_ENGINE
import Foundation

/// Where a door sends a request to learn its fate: an engine in this process, or one in the test's.
package protocol StubSource: AnyObject, Sendable {
    /// Calls `completion` at most once, possibly before returning. It is not called once the ticket is abandoned.
    func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)?
}

/// A request that a source has seen.
package protocol Ticket: AnyObject, Sendable {
    /// Says that nobody waits for the request any more.
    func abandon()
    /// Says what the real network answered. `done` runs once the journal has it, or never will.
    func report(_ reply: ResponsePlan, done: @escaping @Sendable () -> Void)
}

/// A source's decision about a request.
package struct Outcome: Sendable {
    package var reply: ResponsePlan
    /// Why Seedbed itself fails the request, as opposed to a failure that a stub asked for.
    package var explanation: String?
    package var isMiss = false
    /// What answered, for the log.
    package var answerer: String
    /// Where to report the network's answer, if the source wants to know.
    package var ticket: (any Ticket)?

    package init(_ reply: ResponsePlan, answerer: String) {
        self.reply = reply
        self.answerer = answerer
    }

    package static func failure(_ explanation: String, code: URLError.Code = .resourceUnavailable) -> Outcome {
        var outcome = Outcome(ResponsePlan(ending: .error(code.rawValue)), answerer: "Seedbed")
        outcome.explanation = explanation
        return outcome
    }

    /// What happens to the request and why, in a few words.
    package var summary: String { "\(reply.summary), \(answerer)" }
}

extension ResponsePlan {
    package init(ending: Ending) {
        self.init()
        self.ending = ending
    }

    /// A server's own answer.
    package init(status: Int, explaining reason: String) {
        self.init(status: status, body: Data((reason + "\n").utf8), mediaType: MediaType.text)
    }

    package var summary: String {
        let head = hasHead ? "\(status), then " : ""
        return switch ending {
        case .complete: String(status)
        case .error(let code): head + ErrorNames.name(of: code)
        case .hang: head + "hang"
        case .network: "network"
        }
    }
}
#endif
