import SeedbedEngine

/// Finds stubs that can never answer.
package enum DeadStubs {
    /// One sentence for each such stub.
    package static func warnings(for stubs: Stubs) throws -> [String] {
        let engine = Engine(unmatched: .fail)
        try engine.add(stubs)
        let states = reachableStates(in: stubs.all + stubs.rules.map(\.stub))
        return engine.stubs.filter { !$0.isCollection }.compactMap { installed in
            let stub = installed.stub
            let cause: String
            if let state = stub.requiredStates.first(where: { !states.contains($0) }) {
                let hint = states.isEmpty ? "" : "; did you mean \(quoted(nearest(to: state, among: states.sorted())))?"
                cause = "no stub that can answer sets the state \(quoted(state))\(hint)"
            } else if let contradiction = contradiction(in: stub.pattern) {
                cause = contradiction
            } else if let rival = rival(of: installed, in: engine) {
                cause = "\(rival.stub) takes all its requests"
            } else {
                return stub.responses.lazy.compactMap(\.script?.deadReplies.first).first.map { "\(stub) \($0)" }
            }
            return "\(stub) can never answer: \(cause)"
        } + RuleAdvice.warnings(for: stubs, in: engine)
    }

    private static func reachableStates(in stubs: [Stub]) -> Set<String> {
        var states: Set<String> = []
        var waiting = stubs.filter { $0.responses.contains { !$0.setStates.isEmpty } }
        while case let able = waiting.filter({ states.isSuperset(of: $0.requiredStates) }), !able.isEmpty {
            waiting.removeAll { states.isSuperset(of: $0.requiredStates) }
            states.formUnion(able.flatMap(\.responses).flatMap(\.setStates))
        }
        return states
    }

    private static func contradiction(in pattern: RequestPattern) -> String? {
        let asked = pattern.conditions.outline
        let wantsJSON = asked.json != nil && asked.json != .absent
        let wantsForm = asked.form.contains { $0.condition != .absent }
        if pattern.method == "GET" && (wantsJSON || wantsForm || asked.text?.exactText?.isEmpty == false) {
            return "it wants a body, which a GET does not have"
        }
        if wantsJSON && wantsForm { return "it wants a body that is both JSON and a form" }
        if let text = asked.text?.exactText, asked.json?.isContained(in: JSON(parsing: Data(text.utf8))) == false {
            return "its text does not meet its JSON condition"
        }
        return nil
    }

    /// A stub is dead if others answer even the requests that only its wildcards admit.
    private static func rival(of installed: InstalledStub, in engine: Engine) -> InstalledStub? {
        let (states, conditions) = (Set(installed.stub.requiredStates), installed.stub.pattern.conditions)
        /// Whether a stub that answers such a request is sure to answer all of its kind, for ever.
        func isLasting(_ other: InstalledStub) -> Bool {
            let asked = other.stub.pattern.conditions
            return other.stub.times == nil && states.isSuperset(of: other.stub.requiredStates)
                && Set(installed.stub.excludedStates).isSuperset(of: other.stub.excludedStates)
                && (!hasRegex(asked) && asked.outline.isComplete || asked == conditions)
                && asked.predicates.isEmpty && (!asksForAbsence(asked) || asked == conditions)
        }
        var rival: InstalledStub?
        let example = ExampleRequest(for: installed.matcher.pattern, url: installed.matcher.url)
        for request in example.atUnusualURLs.map({ ParsedRequest($0) }) {
            guard conditions.predicates.isEmpty, installed.matcher.matches(request),
                let winner = engine.best(for: request, where: { $0 === installed || isLasting($0) }),
                winner !== installed
            else { return nil }
            rival = rival ?? winner
        }
        return rival
    }

    /// One example cannot show that a regular expression takes all of another stub's requests.
    private static func hasRegex(_ conditions: RequestPattern.Conditions) -> Bool {
        conditions.outline.hasURLRegex || JSON.object(conditions.members).compactText().hasBytes(#""$regex":"#)
    }

    private static func asksForAbsence(_ conditions: RequestPattern.Conditions) -> Bool {
        func holdsAbsent(_ value: JSON) -> Bool {
            value == .absent || (value.innerValues ?? []).contains(where: holdsAbsent)
        }
        return holdsAbsent(.object(conditions.members))
    }
}
