import SeedbedEngine

/// Finds rules that can never apply, and stubs that were meant as rules.
enum RuleAdvice {
    /// - Parameter engine: Holds `stubs`.
    static func warnings(for stubs: Stubs, in engine: Engine) -> [String] {
        deadRules(in: stubs.rules) + engine.stubs.compactMap { advice(on: $0, in: engine) }
    }

    /// Rules can never apply if they come after one that always answers every request.
    private static func deadRules(in rules: [Rule]) -> [String] {
        let final = rules.firstIndex { rule in
            rule.isForEveryURL && rule.pattern.method == nil && rule.pattern.conditions.isEmpty && rule.chance == nil
                && rule.stub.times == nil && rule.stub.requiredStates.isEmpty && rule.stub.excludedStates.isEmpty
                && !rule.stub.responses.contains(where: \.onlySlows)
        }
        guard let final else { return [] }
        return rules[(final + 1)...].map {
            "the \($0) can never apply: the \(rules[final]) answers all its requests first"
        }
    }

    /// A stub for every path that has a fault or waits for a state reads as if it overrode the others, and does not.
    private static func advice(on installed: InstalledStub, in engine: Engine) -> String? {
        let stub = installed.stub
        let hasFault = stub.responses.contains { $0.reply.ending != .complete || $0.reply.status >= 500 }
        guard installed.matcher.url.normal.path == Rule.everyURL, !stub.isFallback,
            hasFault || !stub.requiredStates.isEmpty
        else { return nil }
        let rival = engine.stubs.first { other in
            let method = other.stub.pattern.method
            let origin = other.matcher.url.normal.origin
            return other !== installed && other.outranks(installed)
                && (method == nil || stub.pattern.method ?? method == method)
                && (origin.isEmpty || installed.matcher.url.matches(origin: origin))
        }
        return rival.map {
            "\(stub) gives way to more specific stubs, such as \($0.stub); to go before them, move it to \"rules\""
        }
    }
}
