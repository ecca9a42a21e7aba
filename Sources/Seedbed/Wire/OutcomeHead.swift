#if HAS_ENGINE
import SeedbedEngine

/// An outcome without its reply's body, as it travels in a frame.
struct OutcomeHead: Codable {
    private enum Kind: Codable {
        case reply(ReplyHead)
        /// The stream's events follow as frames of their own.
        case stream
        case network(status: Int?, headers: [Header], patch: String?, bytesPerSecond: Int?, delay: Double)
        /// The socket's script stays in the test's process, which plays it.
        case socket(ReplyHead)
    }

    private var kind: Kind
    private var answerer: String
    private var explanation: String?
    private var isMiss: Bool?

    init(_ outcome: Outcome) {
        switch outcome.kind {
        case .reply(let reply): kind = .reply(ReplyHead(reply))
        case .stream: kind = .stream
        case .network(let change):
            kind = .network(
                status: change.status, headers: change.headers, patch: change.patch?.compactText(),
                bytesPerSecond: change.bytesPerSecond, delay: change.delay)
        case .socket(_, let head): kind = .socket(ReplyHead(head))
        }
        answerer = outcome.answerer
        explanation = outcome.explanation
        if outcome.isMiss { isMiss = true }
    }

    func outcome(body: Data) throws -> Outcome {
        var outcome = Outcome(try outcomeKind(body: body), answerer: answerer)
        outcome.explanation = explanation
        outcome.isMiss = isMiss ?? false
        return outcome
    }

    private func outcomeKind(body: Data) throws -> Outcome.Kind {
        switch kind {
        case .reply(let head): return .reply(try head.reply(body: body))
        case .stream: return .stream(Delivery())
        case .network(let status, let headers, let patchText, let bytesPerSecond, let delay):
            try FrameHead.check(status: status, bytesPerSecond: bytesPerSecond, delay: delay)
            var change = Alteration(status: status, headers: headers, bytesPerSecond: bytesPerSecond, delay: delay)
            if let patchText { change.patch = JSON(parsing: Data(patchText.utf8)) }
            return .network(change)
        case .socket(let head): return .socket(SocketScript(), head: try head.reply(body: body))
        }
    }
}
#endif
