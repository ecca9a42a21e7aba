#if HAS_ENGINE
/// Stands for an answer that could not be had, such as that of a mapping that was skipped. Its requests fail with the
/// reason, and so does the test, where they would otherwise get another stub's answer.
struct MissResponder: Responder {
    let reason: String

    var name: String { "a miss" }
    var readsBody: Bool { false }
    var fileKeys: [JSON.Member]? { [JSON.Member("miss", .string(reason))] }

    func validate(_ response: StubResponse) throws {
        guard !reason.trimmed.isEmpty else {
            throw SeedbedError.invalid("\"miss\" takes the reason why there is no answer; give it as text")
        }
        let reply = response.reply
        guard reply.status == 200, !response.hasStatus, reply.headers.isEmpty, reply.body.isEmpty, reply.chunks == nil,
            reply.ending == .complete, response.setStates.isEmpty, response.clearedStates.isEmpty
        else {
            throw SeedbedError.invalid("a response with \"miss\" gives no answer; to answer, remove \"miss\"")
        }
    }

    func summary(of response: StubResponse) -> String { "a miss: " + printable(reason) }

    func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind {
        throw SeedbedError.invalid(reason)
    }
}

extension StubResponse {
    /// A response that fails its request with `reason`, and the test with it.
    package static func miss(because reason: String) -> StubResponse {
        StubResponse(Reply()).changing { try $0.answer(with: MissResponder(reason: reason)) }
    }

    /// Why the response gives no answer, if it is a miss.
    package var missReason: String? { (responder as? MissResponder)?.reason }
}

extension ResponseKey {
    static let miss = ResponseKey(name: "miss") { json, response in
        try response.answer(with: MissResponder(reason: json.string()))
    }
}
#endif
