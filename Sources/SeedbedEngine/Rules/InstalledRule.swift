#if HAS_ENGINE
/// A rule in a scope's `Routes`, with its place in its sequence and its draws so far.
package final class InstalledRule {
    package let rule: Rule
    /// Keeps the rule's sequence and its `times`.
    let stub: InstalledStub
    let hasPredicates: Bool
    /// Whether the rule has a `Rule.picks` closure.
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
        // A rule imitates the network, such as a gateway's 503, so its answers are not checked against a spec.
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

    /// Whether the rule applies to the request. A rule with a condition on an unreadable body applies, so that the
    /// request fails with that reason.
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
