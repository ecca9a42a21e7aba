#if HAS_ENGINE
extension Engine {
    /// What the rules that do not answer add to a request.
    struct Slowdown {
        /// The rules, in the order in which they applied.
        var rules: [Match] = []
        var amend: (@Sendable (StubResponse) -> StubResponse)?

        /// Their delays and rates together.
        var pace: Reply { rules.reduce(into: Reply()) { $0.slow(by: $1.response.reply) } }
    }

    /// The rules that a request could meet now, in order, if the `assumed` states were set too. The list ends with the
    /// first that is sure to answer. It changes nothing.
    package func rules(for request: StubRequest, assuming assumed: Set<String> = []) -> (rules: [Rule], answers: Bool) {
        let parsed = prepared(request)
        return lock.withLock {
            var found: [Rule] = []
            for installed in chain.flatMap(\.rules) where statesAllow(installed.stub, assuming: assumed) {
                guard installed.matches(parsed), isPicked(parsed, by: installed) else { continue }
                found.append(installed.rule)
                if installed.rule.chance ?? 1 == 1 && !installed.stub.upcoming.onlySlows { return (found, true) }
            }
            return (found, false)
        }
    }

    // MARK: Under the lock

    /// The first rule that answers. Those before it that only slow the request go into `slowdown`.
    ///
    /// The rules that pick their requests, as that of `withEachFailure` does, go before those of every set and scope.
    func applyRules(to parsed: ParsedRequest, slowdown: inout Slowdown) -> Match? {
        applyRules(thatPick: true, to: parsed, slowdown: &slowdown)
            ?? applyRules(thatPick: false, to: parsed, slowdown: &slowdown)
    }

    private func applyRules(thatPick picks: Bool, to parsed: ParsedRequest, slowdown: inout Slowdown) -> Match? {
        if let match = applyRules(of: self, thatPick: picks, to: parsed, slowdown: &slowdown) { return match }
        for engine in outer {
            if let match = applyRules(of: engine, thatPick: picks, to: parsed, slowdown: &slowdown) { return match }
        }
        return nil
    }

    private func applyRules(of owner: Engine, thatPick picks: Bool, to parsed: ParsedRequest, slowdown: inout Slowdown)
        -> Match?
    {
        for rule in owner.rules where rule.picks == picks && statesAllow(rule.stub, assuming: []) {
            guard rule.matches(parsed), isPicked(parsed, by: rule), parsed.trial.overrun == nil, rule.draw(for: parsed)
            else { continue }
            // Such a rule is used before the answer is found, and a request that cannot be matched must use up nothing.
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

/// A rule in an engine. The engine's lock guards all that can change.
package final class InstalledRule {
    package let rule: Rule
    /// Keeps the rule's sequence and its `times`.
    let stub: InstalledStub
    let hasPredicates: Bool
    /// Whether the rule narrows its requests by a closure of Seedbed's own.
    let picks: Bool
    private let isForEveryURL: Bool
    /// The path up to its first wildcard. Every request meets every rule, and this turns most of them away.
    private let pathStart: String
    /// Makes each rule of a set draw differently.
    private let salt: String
    /// How often each request has been drawn for, by its hash.
    private var draws: [UInt64: UInt64] = [:]

    init(_ rule: Rule, layer: Int, order: Int, ignoresOrigin: Bool) throws {
        self.rule = rule
        var exempt = rule.stub
        // A rule plays the network and not the API, so no spec lists its answers.
        exempt.ignoresSpec = true
        stub = InstalledStub(
            exempt, url: try rule.compiled(), layer: layer, order: order, ignoresOrigin: ignoresOrigin
        )
        stub.label = rule.description
        hasPredicates = !rule.pattern.conditions.predicates.isEmpty
        picks = rule.picks != nil
        isForEveryURL = rule.isForEveryURL
        pathStart = stub.matcher.url.normal.path.pieces("/").prefix { !$0.hasWildcardCharacter }.joined(separator: "/")
        salt = "\(rule.seed ?? 0) \(order)"
    }

    /// Whether the request is one of the rule's. If a body that cannot be read could decide, it is, and fails.
    func matches(_ request: ParsedRequest) -> Bool {
        let isOnRoute =
            isForEveryURL
            ? stub.matcher.matchesMethod(of: request)
            : request.url.path.hasPrefix(pathStart) && stub.matcher.matchesOrigin(of: request)
                && stub.matcher.matchesRoute(of: request)
        guard isOnRoute, !stub.isUsedUp else { return false }
        return stub.matcher.isUnconditional
            || stub.matcher.matchesHeaders(of: request)
                && (stub.matcher.bodyProblem(in: request) != nil || stub.matcher.matchesBodyOrOperation(of: request))
    }

    /// Whether the request meets the rule's chance. That depends on its method, path and query, and on how many of the
    /// same came before, so neither a server's port nor the order of other requests changes it.
    func draw(for request: ParsedRequest) -> Bool {
        guard let chance = rule.chance else { return true }
        // FNV-1a, and then SplitMix64's finalizer. Swift's own hashes differ from run to run.
        let key = "\(salt) \(request.request.method) \(request.url.target)".utf8
            .reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        if draws.count == Limits.journalEntries { draws = [:] }
        draws[key, default: 0] += 1
        var bits = key &+ draws[key, default: 0] &* 0x9E37_79B9_7F4A_7C15
        bits = (bits ^ bits >> 30) &* 0xBF58_476D_1CE4_E5B9
        bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
        return Double((bits ^ bits >> 31) >> 11) / Double(UInt64(1) << 53) < chance
    }
}
#endif
