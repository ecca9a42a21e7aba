import SeedbedEngine

/// The runs that a test has yet to make, and what it has found.
struct TestProgress {
    private let plan: any RunPlan
    private let site: CallSite
    /// `nil` until the first run has passed.
    private var schedule: Schedule?
    private var waiting: ArraySlice<TestRun>
    private var findingCount = 0
    /// Findings that wait to be thrown, as there is no framework to tell.
    private var untold: [Failure] = []

    init(_ plan: any RunPlan, site: CallSite) {
        self.plan = plan
        self.site = site
        waiting = [plan.first]
        if plan.first.trial != nil { schedule = Schedule(chosen: plan.first) }
    }

    mutating func next() throws -> TestRun? {
        guard let run = waiting.popFirst() else {
            if let schedule { sumUp(schedule) }
            try Reporter.conclude(untold)
            return nil
        }
        // If the app crashes or hangs in this process, this line is all that names the run.
        if let trial = run.trial, let total = schedule?.runs.count {
            warn("\(site): run \(total - waiting.count) of \(total): \(trial.assignment)")
        }
        return run
    }

    mutating func judge(_ run: TestRun, thrown: (any Error)?) throws {
        try Task.checkCancellation()
        guard let trial = run.trial else {
            if let thrown { throw thrown }
            guard run.complaints.isEmpty else {
                return tell(Failure(message: "The first run must pass, so no \(plan.noun) was tried.", site: site))
            }
            schedule = try plan.schedule(for: .test)
            waiting = schedule?.runs[...] ?? []
            return
        }
        // After a failed requirement, what is thrown says nothing new.
        if let thrown, run.complaints.isEmpty { run.complain("the test threw \(thrown)") }
        if let retry = run.endlessRetry { run.complain(retry) }
        let isShown = run.complaints.contains(where: \.isShown)
        guard let finding = finding(of: run, under: trial), isShown || !run.isExcused else { return }
        findingCount += 1
        // XCTest lets no assertion be taken back, so the finding explains that failure and adds no other.
        if isShown { finding.print(as: "note") } else { tell(finding) }
    }

    private mutating func sumUp(_ schedule: Schedule) {
        for (trial, message) in schedule.unjudged {
            tell(Failure(message: "\(message)\n\(Self.repeating(trial))", site: site, isWarning: true))
        }
        for message in schedule.untried(for: .test) {
            findingCount += 1
            tell(Failure(message: message, site: site))
        }
        warn(
            "\(site): \(counted(findingCount, "finding")) in \(counted(schedule.runs.count, "run")).\n\(schedule.table)"
        )
    }

    private mutating func tell(_ finding: Failure) {
        if Reporter.bridge == nil { untold.append(finding) } else { Reporter.record([finding]) }
    }

    private static func repeating(_ trial: any Trial) -> String { "To make just this run, set \(trial.assignment)." }

    private func finding(of run: TestRun, under trial: any Trial) -> Failure? {
        let complaints = run.complaints
        guard let first = complaints.first else { return nil }
        let causes = complaints.map { complaint in
            let place = complaint.place.map { "\($0.fileName):\($0.line): " } ?? ""
            return place
                + complaint.text.pieces("\n").prefix(12).map { shortened($0, to: 1000) }.joined(separator: "\n")
        }
        let rest = causes.joined(separator: "\n") + "\n" + Self.repeating(trial)
        if let doubt = run.doubt { return Failure(message: "\(trial) is not judged: \(doubt).\n\(rest)", site: site) }
        let accepting = run.variation?.acceptance(for: .test).map { "\n" + $0 } ?? ""
        let line = first.place.flatMap { $0.fileName == site.fileName ? UInt(exactly: $0.line) : nil }
        return Failure(message: "Under \(trial): \(rest)\(accepting)", site: CallSite(site.file, line ?? site.line))
    }
}
