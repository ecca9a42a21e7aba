import SeedbedEngine

/// Plans a run for each request of the first run and each failure.
package struct FailurePlan: RunPlan {
    package let noun = "failure"
    package let first: TestRun
    private let watcher: FailureInjector
    private let kinds: [NetworkFailure.Kind]
    private let excepted: [Matcher]
    private let isLasting: Bool

    package init(_ given: [NetworkFailure.Kind], except patterns: [RequestPattern], lasting: Bool) throws {
        guard !given.isEmpty else { throw SeedbedError.invalid("There is no failure to try; name at least one.") }
        try NetworkFailure.Kind.validate(given)
        var seen: Set<NetworkFailure.Kind> = []
        kinds = given.filter { seen.insert($0).inserted }
        isLasting = lasting
        excepted = try patterns.map { try $0.exceptionMatcher() }
        let chosen = try TrialName.chosen {
            NetworkFailure(kind: try .named($0.kind, orAmong: given), target: $0.target)
        }
        watcher = FailureInjector(chosen, excepted: excepted, isLasting: lasting)
        first = TestRun(chosen, injector: watcher, after: nil)
    }

    package func laterRuns() throws -> Schedule {
        let urls = SteadyTraffic(first.journal)
        let members = watcher.requests.all.flatMap { group in
            [group[0], RequestGroups.last(of: group, in: urls)].compactMap { $0 }
        }
        guard !members.isEmpty else {
            throw SeedbedError.invalid("The first run made no request that could fail, so nothing was tried.")
        }
        let failures = members.flatMap { member in
            kinds.filter { $0.applies(to: member.request) }.map { NetworkFailure(kind: $0, target: member.target) }
        }
        if let unused = kinds.first(where: { kind in !failures.contains { $0.kind == kind } }) {
            throw SeedbedError.invalid("The rule of the failure \(unused) matches no request of the first run.")
        }
        let runs = failures.map {
            TestRun($0, injector: FailureInjector($0, excepted: excepted, isLasting: isLasting), after: first)
        }
        let leftOut = watcher.exceptedRequests.map { "\($0): it is among the exceptions" }
        return Schedule(runs: runs, kinds: kinds.map(\.description), leftOut: leftOut)
    }
}
