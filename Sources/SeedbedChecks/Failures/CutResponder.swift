import SeedbedEngine

/// Gives half of another response's body, and then loses the connection.
struct CutResponder: Responder {
    private let whole: StubResponse

    var name: String { whole.responder.name }
    var readsBody: Bool { whole.responder.readsBody }
    var fileKeys: [JSON.Member]? { nil }

    /// A rule that answers nothing itself, and cuts the answer of whatever does.
    static var rule: Rule {
        var rule = Rule.all.delay(.zero)
        rule.amend = { cutting($0) }
        return rule
    }

    private static func cutting(_ whole: StubResponse) -> StubResponse {
        StubResponse(whole.reply).changing {
            try $0.answer(with: CutResponder(whole: whole))
            $0.gates = whole.gates
            $0.setStates = whole.setStates
            $0.clearedStates = whole.clearedStates
        }
    }

    func validate(_ response: StubResponse) throws { try whole.validate() }

    func replacement(for request: StubRequest) -> (@Sendable () async throws -> StubResponse)? {
        guard let make = whole.responder.replacement(for: request) else { return nil }
        return { Self.cutting(try await make()) }
    }

    func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind {
        let lost = Reply.Ending.error(URLError.networkConnectionLost.rawValue)
        var slowed = whole
        slowed.reply = response.reply
        var reply: Reply
        switch try whole.responder.answer(request, as: slowed) {
        case .reply(let known) where known.hasHead: reply = known
        case .reply, .socket: return .reply(Reply(ending: lost))
        case .network: reply = Reply()
        case .stream(let stream):
            stream.close()
            reply = response.reply
        }
        reply.body = Data(reply.body.prefix(reply.body.count / 2))
        reply.chunks = [Reply.Chunk(length: reply.body.count, delay: 0)]
        reply.ending = lost
        return .reply(reply)
    }
}
