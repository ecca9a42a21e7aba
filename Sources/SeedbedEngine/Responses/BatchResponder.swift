#if HAS_ENGINE
/// Answers a GraphQL batch with a list of its operations' answers.
struct BatchResponder: Responder {
    struct Operation: Sendable {
        let request: StubRequest
        /// The label of its stub.
        let label: String
        var response: StubResponse
    }

    let operations: [Operation]

    var name: String { "a GraphQL batch" }
    var fileKeys: [JSON.Member]? { nil }

    /// The response to a batch, which waits at all of its operations' gates.
    static func response(to operations: [Operation]) -> StubResponse {
        StubResponse(Reply()).changing {
            try $0.answer(with: BatchResponder(operations: operations))
            $0.gates = operations.flatMap(\.response.gates)
        }
    }

    func answer(_ request: StubRequest, as response: StubResponse) throws -> Outcome.Kind {
        let replies = try operations.map { operation in
            let responder = operation.response.responder
            guard case .reply(let reply) = try responder.answer(operation.request, as: operation.response) else {
                throw SeedbedError.invalid(
                    "one operation of a batch cannot be answered by \(responder.name); give "
                        + "\(operation.label) a JSON body, or match the whole batch with a JSON condition")
            }
            return reply
        }
        var whole = try combined(replies)
        whole.slow(by: response.reply)
        return .reply(whole)
    }

    /// The batch again, with what each closure returns in its place.
    func replacement(for request: StubRequest) -> (@Sendable () async throws -> StubResponse)? {
        let closures = operations.map { $0.response.responder.replacement(for: $0.request) }
        guard closures.contains(where: { $0 != nil }) else { return nil }
        return {
            var operations = operations
            var made: [StubResponse] = []
            for case (let index, let closure?) in closures.enumerated() {
                operations[index].response = try await closure().inCharset
                try operations[index].response.validate()
                made.append(operations[index].response)
            }
            var response = Self.response(to: operations)
            response.setStates = made.flatMap(\.setStates)
            response.clearedStates = made.flatMap(\.clearedStates)
            return response
        }
    }

    /// The operations share one HTTP response, so a fault or an error status of one is the whole batch's.
    private func combined(_ replies: [Reply]) throws -> Reply {
        if let failure = replies.first(where: { $0.ending != .complete || $0.status >= 300 }) { return failure }
        var whole = Reply(body: Data([ASCII.openBracket]), mediaType: MediaType.json)
        for (operation, reply) in zip(operations, replies) {
            guard JSON.isValid(reply.body) else {
                throw SeedbedError.invalid("a batch is answered with JSON; give \(operation.label) a JSON body")
            }
            if whole.body.count > 1 { whole.body.append(ASCII.comma) }
            whole.body.append(reply.body)
            whole.headers += reply.headers.filter { $0.isNamed("Set-Cookie") || whole.headers.value($0.name) == nil }
            guard whole.body.count < Limits.bytes else { throw Limits.exceeded("the answer", limit: Limits.bytes) }
        }
        whole.body.append(ASCII.closeBracket)
        whole.delay = replies.map(\.delay).max() ?? 0
        whole.bytesPerSecond = replies.compactMap(\.bytesPerSecond).min()
        return whole
    }
}
#endif
