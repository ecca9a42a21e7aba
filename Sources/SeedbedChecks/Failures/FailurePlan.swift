import SeedbedEngine

/// Which runs to make: a first one, and then one for each of its requests and each failure.
package struct FailurePlan: Sendable {
    /// The value of `SEEDBED_FAILURE`.
    @TaskLocal package static var chosen: String? = ProcessInfo.processInfo.environment[Setting.failure]
    package static let mostRuns = 300

    package let kinds: [NetworkFailure.Kind]
    /// It has a failure only if `SEEDBED_FAILURE` names one.
    package let first: FailureRun
    private let excepted: [Matcher]
    private let isLasting: Bool

    package init(_ kinds: [NetworkFailure.Kind], except patterns: [RequestPattern], lasting: Bool) throws {
        guard !kinds.isEmpty else { throw SeedbedError.invalid("There is no failure to try; name at least one.") }
        var seen: Set<NetworkFailure.Kind> = []
        self.kinds = kinds.filter { seen.insert($0).inserted }
        isLasting = lasting
        excepted = try patterns.map { given in
            do {
                guard given.conditions.predicates.isEmpty else {
                    throw SeedbedError.invalid("a closure cannot say what to leave out; give a route and conditions")
                }
                return Matcher(given.withAnyQuery, url: try given.withAnyQuery.compiled())
            } catch {
                throw SeedbedError.wrapping(error, in: "\(given) (\(given.sourceText))")
            }
        }
        let failure = try Self.chosen.flatMap { $0.isEmpty ? nil : try NetworkFailure(name: $0) }
        first = FailureRun(failure, excepted: excepted, isLasting: lasting, after: nil)
    }

    /// The runs that follow the first, once that has passed. Each request's are together.
    ///
    /// - Parameter narrowing: The caller's words for choosing failures and leaving out routes.
    package func laterRuns(narrowing: String) throws -> [FailureRun] {
        guard first.failure == nil else { return [] }
        let targets = first.targets
        guard !targets.isEmpty else {
            throw SeedbedError.invalid("The first run made no request that could fail, so nothing was tried.")
        }
        guard targets.count * kinds.count <= Self.mostRuns else {
            throw SeedbedError(
                .tooLarge,
                "\(counted(targets.count, "request")) and \(counted(kinds.count, "failure")) make "
                    + "\(targets.count * kinds.count) runs, over the limit of \(Self.mostRuns). Narrow them with \(narrowing)."
            )
        }
        return targets.flatMap { target in
            kinds.map {
                FailureRun(
                    NetworkFailure(kind: $0, target: target), excepted: excepted, isLasting: isLasting, after: first)
            }
        }
    }

    /// A message for each request that failed in none of its runs, since those have shown nothing.
    ///
    /// - Parameters:
    ///   - runs: The runs that had a failure, once they are over.
    ///   - except: The caller's word for leaving out a route.
    package func untried(in runs: [FailureRun], except: String) -> [String] {
        if first.failure != nil { return [first.unknownName].compactMap { $0 } }
        return runs.compactMap { run in
            guard let failure = run.failure, failure.kind == kinds[0], !wasTried(run, in: runs) else { return nil }
            let target = failure.target
            return "\(target) never failed, as the app asked for it only in the first run. Start each run with a "
                + "fresh app and empty caches, or leave the request out with \(except)."
        }
    }

    /// Whether any run of the same request as `run` has met its failure. If none has, `untried` says so.
    package func wasTried(_ run: FailureRun, in runs: [FailureRun]) -> Bool {
        let target = run.failure?.target
        return runs.contains {
            $0.failure?.method == target?.method && $0.failure?.target.answerer == target?.answerer && $0.wasMet
        }
    }
}
