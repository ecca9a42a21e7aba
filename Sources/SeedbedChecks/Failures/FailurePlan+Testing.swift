import SeedbedEngine

extension FailurePlan {
    /// Makes the runs of a test, and fails it for each finding.
    package func perform(
        at site: CallSite, isolation: isolated (any Actor)?, _ body: (FailureRun) async throws -> Void
    ) async throws {
        var progress = Progress(self, site: site)
        while let run = try progress.next() {
            var thrown: (any Error)?
            do { try await body(run) } catch { thrown = error }
            try progress.judge(run, thrown: thrown)
        }
    }

    /// The same for a test that is not async.
    package func perform(at site: CallSite, _ body: (FailureRun) throws -> Void) throws {
        var progress = Progress(self, site: site)
        while let run = try progress.next() {
            var thrown: (any Error)?
            do { try body(run) } catch { thrown = error }
            try progress.judge(run, thrown: thrown)
        }
    }
}

/// The runs that a test has yet to make, and what it has found.
private struct Progress {
    private let plan: FailurePlan
    private let site: CallSite
    private var runs: ArraySlice<FailureRun>
    /// The runs with a failure that are over.
    private var made: [FailureRun] = []
    /// Findings that wait to be thrown, as there is no framework to tell.
    private var untold: [Failure] = []
    /// An app in this process cannot be stopped, so a run that hangs can only be named.
    private var reminder: Alarm?

    init(_ plan: FailurePlan, site: CallSite) {
        self.plan = plan
        self.site = site
        runs = [plan.first]
    }

    mutating func next() throws -> FailureRun? {
        guard let run = runs.popFirst() else {
            for run in made where run.complaint == nil && plan.wasTried(run, in: made) {
                guard let failure = run.failure, let doubt = run.doubt else { continue }
                let message = "\(failure) is not judged: \(doubt).\n\(Self.repeating(failure))"
                tell(Failure(message: message, site: site, isWarning: true))
            }
            for message in plan.untried(in: made, except: "except:") { tell(Failure(message: message, site: site)) }
            try Reporter.conclude(untold)
            return nil
        }
        if let failure = run.failure {
            reminder = Alarm(at: .now() + 60) { [site] in
                Failure(message: "The run with \(failure.assignment) has taken a minute.", site: site).printAsWarning()
            }
        }
        return run
    }

    mutating func judge(_ run: FailureRun, thrown: (any Error)?) throws {
        reminder = nil
        try Task.checkCancellation()
        guard let failure = run.failure else {
            if let thrown { throw thrown }
            guard run.complaint == nil else {
                return tell(Failure(message: "The first run must pass, so no failure was tried.", site: site))
            }
            runs = try plan.laterRuns(narrowing: "failures: or except:")[...]
            return
        }
        made.append(run)
        if let thrown { run.complain("the test threw \(thrown)") }
        if let retry = run.endlessRetry { run.complain(retry) }
        if let finding = finding(of: run, under: failure) { tell(finding) }
    }

    private mutating func tell(_ finding: Failure) {
        if Reporter.bridge == nil { untold.append(finding) } else { Reporter.record([finding]) }
    }

    private static func repeating(_ failure: NetworkFailure) -> String {
        "To make just this run, set \(failure.assignment)."
    }

    private func finding(of run: FailureRun, under failure: NetworkFailure) -> Failure? {
        guard let complaint = run.complaint else { return nil }
        let repeating = Self.repeating(failure)
        let doubt = run.doubt.map { "\(failure) is not judged: \($0)." }
        let place = complaint.place.map { "\($0.fileName):\($0.line): " } ?? ""
        let cause = place + shortened(String(complaint.text.prefix { !$0.isNewline }), to: 500)
        if let doubt { return Failure(message: [doubt, cause, repeating].joined(separator: "\n"), site: site) }
        let line = complaint.place.flatMap { $0.fileName == site.fileName ? UInt(exactly: $0.line) : nil }
        return Failure(
            message: "Under \(failure): \(cause)\n\(repeating)", site: CallSite(site.file, line ?? site.line))
    }
}
