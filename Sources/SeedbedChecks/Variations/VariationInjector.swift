import SeedbedEngine

/// Changes the first answer that a variation fits. Until then, it lists the answers.
final class VariationInjector: Injector, TrafficEditor {
    /// An answer as its stub gave it.
    struct Seen {
        let answer: Outcome.Kind
        let contracts: [any Contract]
    }

    private struct State {
        var answers = RequestGroups<Seen>()
        var wasMet = false
        /// The word that the unknown one has replaced.
        var knownWord: String?
    }

    /// Each byte is an event of its own, which takes some microseconds in a scope and more in a live test.
    static let trickledBytes = 64 << 10

    private let variation: NetworkVariation?
    /// The answer in which the first run found the variation. If it comes again, it need not be searched again.
    private let sample: VariableAnswer?
    private let state = Locked(State())

    init(_ variation: NetworkVariation?, sample: VariableAnswer? = nil) {
        self.variation = variation
        self.sample = sample
    }

    var timesMet: Int { state.withLock { $0.wasMet ? 1 : 0 } }
    var answers: RequestGroups<Seen> { state.withLock { $0.answers } }

    var offer: String {
        let names = answers.all.joined().prefix(100).flatMap { member in
            VariableAnswer(member.note.answer, to: member.request, contracts: member.note.contracts).changes
                .map { $0.variation(of: member.target).name }
        }
        guard !names.isEmpty else { return "No answer could be varied." }
        return "Did you mean \(quoted(nearest(to: variation?.name ?? "", among: names)))?"
    }

    func install(in engine: Engine) { engine.setEditor(self) }

    /// No stub knows the unknown word. So where the app sends it back, it is read as the word that it replaced.
    func edited(_ request: StubRequest) -> StubRequest? {
        state.withLock { $0.knownWord }.flatMap { EnumCase.restoring($0, in: request) }
    }

    func edited(
        _ answer: Outcome.Kind, to request: StubRequest, from stub: InstalledStub, under contracts: [any Contract]
    )
        -> Outcome.Kind?
    {
        guard timesMet == 0 else { return nil }
        if let variation, variation.target.includes(request, answeredBy: [stub]) {
            let variable = variable(answer, to: request, contracts: contracts)
            if let change = variable.changes.first(where: fits), claim(change) {
                return Self.applying(change, of: variable, to: answer)
            }
        }
        if sample == nil {
            let seen = Seen(answer: answer, contracts: contracts)
            state.withLock { $0.answers.add(request, answeredBy: [stub], note: seen) }
        }
        return nil
    }

    private func variable(_ answer: Outcome.Kind, to request: StubRequest, contracts: [any Contract]) -> VariableAnswer
    {
        if case .reply(let reply) = answer, let sample, reply.status / 100 == 2, reply.body == sample.body,
            reply.ending == .complete, !reply.body.isEmpty
        {
            return sample
        }
        let wordPath = variation?.kind == .word ? variation?.jsonPath : nil
        return VariableAnswer(answer, to: request, contracts: contracts, wordPath: wordPath)
    }

    private func fits(_ change: VariableAnswer.Change) -> Bool {
        guard let variation, change.kind == variation.kind, change.jsonPath == variation.jsonPath else { return false }
        return change.kind != .enum || variation.value == nil || variation.value == change.value?.compactText()
    }

    /// Of requests that race, only one gets the change.
    private func claim(_ change: VariableAnswer.Change) -> Bool {
        state.withLock { state in
            guard !state.wasMet else { return false }
            state.wasMet = true
            if change.kind == .word { state.knownWord = change.original.string }
            return true
        }
    }

    private static func applying(_ change: VariableAnswer.Change, of variable: VariableAnswer, to answer: Outcome.Kind)
        -> Outcome.Kind
    {
        guard case .reply(var reply) = answer else {
            if case .stream(let delivery) = answer { delivery.trickle(bytes: trickledBytes) }
            return answer
        }
        if change.kind == .trickle {
            reply.trickledBytes = trickledBytes
        } else {
            reply.body = variable.body(with: change)
            // The old chunks do not fit the new body.
            reply.chunks = reply.chunks.map {
                [Reply.Chunk(length: reply.body.count, delay: min($0.map(\.delay).reduce(0, +), Limits.delaySeconds))]
            }
        }
        return .reply(reply)
    }
}
