import SeedbedEngine

/// Which runs to make: a first one, and then one for each failure or variation that its requests give occasion for.
package protocol RunPlan: Sendable {
    /// "failure" or "variation".
    var noun: String { get }
    /// It has a trial only if `SEEDBED_FAILURE` names one.
    var first: TestRun { get }
    /// The runs that follow a first one that had no trial and has passed. It throws if there is none.
    func laterRuns() throws -> Schedule
}

/// Who asks for the runs, which decides how a message spells an option.
package enum RunOwner: Sendable {
    case test
    case command

    func option(_ name: String) -> String { self == .test ? name + ":" : "--" + name }
}

extension RunPlan {
    /// The later runs, unless they are too many.
    package func schedule(for owner: RunOwner) throws -> Schedule {
        let schedule = try laterRuns()
        guard schedule.runs.count <= Schedule.mostRuns else {
            throw SeedbedError(
                .tooLarge,
                "Trying each \(noun) takes \(schedule.runs.count) runs, over the limit of \(Schedule.mostRuns). Narrow "
                    + "them with \(owner.option(noun + "s")) or \(owner.option("except")).")
        }
        return schedule
    }
}

extension RequestPattern {
    /// The matcher of a route that `except:` leaves out, whatever its query.
    func exceptionMatcher() throws -> Matcher {
        do {
            guard conditions.predicates.isEmpty else {
                throw SeedbedError.invalid("a closure cannot say what to leave out; give a route and conditions")
            }
            return Matcher(withAnyQuery, url: try withAnyQuery.compiled())
        } catch {
            throw SeedbedError.wrapping(error, in: "\(self) (\(sourceText))")
        }
    }
}

extension Matcher {
    /// A request that only might be left out is tried.
    func excepts(_ request: StubRequest) -> Bool { (try? verdict(on: request)) == .match }
}
