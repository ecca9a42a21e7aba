#if HAS_ENGINE
import Foundation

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
        StubResponse(ResponsePlan()).changing {
            try $0.answer(with: BatchResponder(operations: operations))
            $0.gates = operations.flatMap(\.response.gates)
        }
    }

    func answer(_ request: StubRequest, as response: StubResponse) throws -> Answer {
        let answers = try operations.map { try $0.response.responder.answer($0.request, as: $0.response) }
        var plans: [ResponsePlan] = []
        for (operation, answer) in zip(operations, answers) {
            switch answer {
            case .now(let plan, then: nil): plans.append(plan)
            case .now:
                throw SeedbedError.invalid(
                    "one operation of a batch cannot be answered by \(operation.response.responder.name); give "
                        + "\(operation.label) a JSON body, or match the whole batch with a JSON condition")
            case .later: return .later { try await computed(answers) }
            }
        }
        return .now(try combined(plans))
    }

    /// The batch again, with what each closure returned in its place.
    private func computed(_ answers: [Answer]) async throws -> StubResponse {
        var operations = operations
        var changes: (set: [String], cleared: [String]) = ([], [])
        for (index, answer) in answers.enumerated() {
            guard case .later(let compute) = answer else { continue }
            let response = try await compute().joined
            try response.validate()
            changes.set += response.setStates
            changes.cleared += response.clearedStates
            operations[index].response = response
        }
        var response = Self.response(to: operations)
        response.setStates = changes.set
        response.clearedStates = changes.cleared
        return response
    }

    /// The operations share one HTTP response, so a fault or an error status of one is the whole batch's.
    private func combined(_ plans: [ResponsePlan]) throws -> ResponsePlan {
        if let failure = plans.first(where: { $0.ending != .complete || $0.status >= 300 }) { return failure }
        var whole = ResponsePlan(body: Data([ASCII.openBracket]), mediaType: MediaType.json)
        for (operation, plan) in zip(operations, plans) {
            guard JSON.isValid(plan.body) else {
                throw SeedbedError.invalid("a batch is answered with JSON; give \(operation.label) a JSON body")
            }
            if whole.body.count > 1 { whole.body.append(ASCII.comma) }
            whole.body.append(plan.body)
            whole.headers += plan.headers.filter { $0.isNamed("Set-Cookie") || whole.headers.value($0.name) == nil }
            guard whole.body.count < Limits.bytes else { throw Limits.exceeded("the answer", limit: Limits.bytes) }
        }
        whole.body.append(ASCII.closeBracket)
        whole.delay = plans.map(\.delay).max() ?? 0
        whole.bytesPerSecond = plans.compactMap(\.bytesPerSecond).min()
        return whole
    }
}
#endif
