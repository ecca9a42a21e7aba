#if HAS_ENGINE
extension Routes {
    /// See `Engine.rules(for:assuming:)`.
    func rules(for parsed: ParsedRequest, assuming assumed: Set<String>) -> (rules: [Rule], answers: Bool) {
        var found: [Rule] = []
        for installed in chain.flatMap(\.rules) where statesAllow(installed.stub, assuming: assumed) {
            guard installed.matches(parsed), isPicked(parsed, by: installed) else { continue }
            found.append(installed.rule)
            if installed.rule.chance ?? 1 == 1 && !installed.stub.upcoming.onlySlows { return (found, true) }
        }
        return (found, false)
    }

    /// The first rule that answers. Those before it that only slow the request go into `slowdown`.
    ///
    /// The rules that pick their requests, as that of `withEachFailure` does, go before those of every set and scope.
    func applyRules(to parsed: ParsedRequest, slowdown: inout Slowdown) -> Match? {
        applyRules(thatPick: true, to: parsed, slowdown: &slowdown)
            ?? applyRules(thatPick: false, to: parsed, slowdown: &slowdown)
    }

    private func applyRules(thatPick picks: Bool, to parsed: ParsedRequest, slowdown: inout Slowdown) -> Match? {
        if let match = applyRules(of: self, thatPick: picks, to: parsed, slowdown: &slowdown) { return match }
        for scope in outer {
            if let match = applyRules(of: scope, thatPick: picks, to: parsed, slowdown: &slowdown) { return match }
        }
        return nil
    }

    private func applyRules(of owner: Routes, thatPick picks: Bool, to parsed: ParsedRequest, slowdown: inout Slowdown)
        -> Match?
    {
        for rule in owner.rules where rule.picks == picks && statesAllow(rule.stub, assuming: []) {
            guard rule.matches(parsed), isPicked(parsed, by: rule), parsed.trial.overrun == nil, rule.draw(for: parsed)
            else { continue }
            // A rule that only slows is used before the stub is found. Do not use it if the search is going to fail.
            if rule.stub.upcoming.onlySlows && overruns(parsed) { return nil }
            rule.rule.onUse?()
            let match = advance(rule.stub, of: owner, for: parsed)
            guard match.response.onlySlows, match.bodyProblem == nil else { return match }
            slowdown.rules.append(match)
            slowdown.amend = rule.rule.amend ?? slowdown.amend
        }
        return nil
    }

    /// Whether a regular expression runs past its limit on the way to the request's answer. It changes nothing.
    private func overruns(_ parsed: ParsedRequest) -> Bool {
        let isAnsweredByRule = chain.flatMap(\.rules).contains { rule in
            statesAllow(rule.stub, assuming: []) && rule.matches(parsed) && !rule.picks && rule.rule.chance == nil
                && !rule.stub.upcoming.onlySlows
        }
        if !isAnsweredByRule {
            for part in isBatch(parsed, assuming: []) ? parsed.batch : [parsed] { _ = find(part, assuming: []) }
        }
        return parsed.trial.overrun != nil
    }

    private func isPicked(_ parsed: ParsedRequest, by installed: InstalledRule) -> Bool {
        guard let picks = installed.rule.picks else { return true }
        let parts = isBatch(parsed, assuming: []) ? parsed.batch : [parsed]
        return picks(parsed.request, parts.compactMap { find($0, assuming: [])?.stub })
    }
}
#endif
