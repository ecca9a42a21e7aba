#if HAS_ENGINE
/// What should fail the test that owns an engine, or warn it.
struct Problems {
    /// How many are kept of each kind: misses, warnings and other failures.
    private static let limit = 20

    private(set) var all: [Engine.Problem] = []
    private var takenCount = 0

    /// Keeps a problem, unless it repeats one or its kind has reached the limit. Returns whether it was kept.
    mutating func add(_ problem: Engine.Problem) -> Bool {
        guard all.count(where: { $0.isMiss == problem.isMiss && $0.isWarning == problem.isWarning }) < Self.limit,
            !all.contains(where: { $0.message == problem.message })
        else { return false }
        all.append(problem)
        return true
    }

    /// The problems that no earlier call has returned.
    mutating func takeNew() -> [Engine.Problem] {
        defer { takenCount = all.count }
        return Array(all[takenCount...])
    }
}

extension Engine {
    /// Something that should fail the test that owns the engine.
    package struct Problem: Sendable {
        package let message: String
        /// The stub's line, for a closure that threw.
        package let site: CallSite?
        package let isMiss: Bool
        /// Whether the test passes all the same.
        package let isWarning: Bool
    }

    /// Keeps a problem for the end of the test. Observers are told of a new warning at once.
    package func note(_ message: String, at site: CallSite?, isMiss: Bool = false, isWarning: Bool = false) {
        let problem = Problem(message: message, site: site, isMiss: isMiss, isWarning: isWarning)
        guard isWarning else {
            problems.withLock { _ = $0.add(problem) }
            return
        }
        let observers: [Observer] = journal.withLock { journal in
            problems.withLock { $0.add(problem) } ? journal.ownObservers : []
        }
        for observer in observers { observer.onWarning?(message) }
    }

    /// Every problem so far, whether or not it has been taken.
    package var allProblems: [Problem] { problems.withLock { $0.all } }

    /// The problems that no earlier call, and no `close`, has returned.
    package func takeProblems() -> [Problem] { problems.withLock { $0.takeNew() } }
}
#endif
