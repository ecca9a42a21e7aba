import SeedbedEngine

/// Plans a run for each way in which an answer of the first run can be varied.
package struct VariationPlan: RunPlan {
    private typealias Member = RequestGroups<VariationInjector.Seen>.Member

    /// The runs so far, and what is left out.
    private struct Draft {
        var variations: [(variation: NetworkVariation, sample: VariableAnswer)] = []
        var leftOut: [String] = []
        /// The exceptions that have left something out.
        var usedExceptions: Set<String> = []
    }

    package let noun = "variation"
    package let first: TestRun
    private let watcher: VariationInjector
    private let kinds: [NetworkVariation.Kind]
    private let exceptions: [NetworkVariation.CompiledException]

    package init(_ given: [NetworkVariation.Kind], except exceptions: [NetworkVariation.Exception]) throws {
        guard !given.isEmpty else { throw SeedbedError.invalid("There is no variation to try; name at least one.") }
        kinds = NetworkVariation.Kind.allCases.filter(given.contains)
        self.exceptions = try exceptions.map { try $0.compiled() }
        let chosen = try TrialName.chosen(NetworkVariation.init)
        watcher = VariationInjector(chosen)
        first = TestRun(chosen, injector: watcher, after: nil)
    }

    package func laterRuns() throws -> Schedule {
        let urls = SteadyTraffic(first.journal)
        var draft = Draft()
        for group in watcher.answers.all { plan(group, last: RequestGroups.last(of: group, in: urls), in: &draft) }
        let unstubbed = first.journal.filter { $0.stub == nil }.map { RequestTarget($0.request, answeredBy: []) }
        draft.leftOut += Set(unstubbed.map { "\($0.method) \($0.path): it has no stub" }).sorted()
        let unused = exceptions.filter { $0.place != nil && !draft.usedExceptions.contains($0.text) }
        draft.leftOut += unused.map { "Nothing, for the exception \(quoted($0.text)): no variation is at that path" }
        guard !draft.variations.isEmpty else {
            let heading = "The first run got no answer that could be varied, so nothing was tried."
            throw SeedbedError.invalid(([heading] + draft.leftOut).joined(separator: "\n  "))
        }
        let runs = draft.variations.map { TestRun($0, injector: VariationInjector($0, sample: $1), after: first) }
        return Schedule(runs: runs, kinds: kinds.map(\.description), leftOut: draft.leftOut)
    }

    /// Each place is varied once, in the first of a stub's answers that has it. The last page's lists are emptied too.
    private func plan(_ group: [Member], last: Member?, in draft: inout Draft) {
        var bodies: Set<Data> = []
        var tried: [[String?]: String] = [:]
        var excepted: Set<String> = []
        var answers: [VariableAnswer] = []
        for member in group + [last].compactMap({ $0 }) {
            let isLast = member.target.lastURL != nil
            let own = exceptions.filter { $0.matcher.excepts(member.request) }
            if case .reply(let reply) = member.note.answer, reply.status / 100 == 2, own.isEmpty,
                !bodies.insert(reply.body).inserted, !isLast
            {
                continue
            }
            let answer = VariableAnswer(member.note.answer, to: member.request, contracts: member.note.contracts)
            answers.append(answer)
            for change in answer.changes where kinds.contains(change.kind) && (!isLast || change.kind == .empty) {
                let variation = change.variation(of: member.target)
                let key = [change.kind.description, change.jsonPath, change.kind == .enum ? variation.value : nil]
                if let exception = own.first(where: { $0.covers(variation) }) {
                    draft.usedExceptions.insert(exception.text)
                    excepted.insert(exception.place == nil ? exception.kind?.description ?? "all" : change.jsonPath)
                } else if tried[key] == nil || isLast && tried[key] != member.request.url {
                    tried[key] = member.request.url
                    draft.variations.append((variation, answer))
                }
            }
        }
        draft.leftOut += reasons(for: answers, excepted: excepted).map { "\(group[0].target): \($0)" }
    }

    /// Why some of a stub's answers, or some places in them, are not varied.
    private func reasons(for answers: [VariableAnswer], excepted: Set<String>) -> [String] {
        func listed(_ paths: Set<String>) -> String {
            paths.sorted().prefix(20).joined(separator: ", ")
                + (paths.count > 20 ? " and \(paths.count - 20) more" : "")
        }
        var reasons = Set(answers.compactMap(\.reasonToSkip)).sorted()
        if !excepted.isEmpty { reasons.append("the exceptions name \(listed(excepted))") }
        let causes: [(NetworkVariation.Kind, String)] = [
            (.empty, "the spec wants an item"), (.word, "they look like ids or names"),
        ]
        for (kind, cause) in causes where kinds.contains(kind) {
            let varied = answers.flatMap(\.changes).filter { $0.kind == kind }.map(\.jsonPath)
            let untried = Set(answers.flatMap { $0.passedOver[kind] ?? [] }).subtracting(varied)
            if !untried.isEmpty { reasons.append("\(kind), as \(cause): \(listed(untried))") }
        }
        if answers.contains(where: \.hasEvents) { reasons.append("the JSON inside its events, which is only trickled") }
        let needingSpec = kinds.filter(\.needsSpec).map(\.description)
        if !needingSpec.isEmpty, answers.contains(where: { $0.json != nil && !$0.hasSpec }) {
            reasons.append("\(needingSpec.joined(separator: ", ")), as no spec describes the answer")
        }
        return reasons
    }
}
