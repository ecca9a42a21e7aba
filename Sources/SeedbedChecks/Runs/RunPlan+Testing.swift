import Seedbed
import SeedbedEngine

extension RunPlan {
    /// Makes the runs of a test, and fails it for each finding.
    package func perform(
        at site: CallSite, isolation: isolated (any Actor)?, _ body: (TestRun) async throws -> Void
    ) async throws {
        var progress = TestProgress(self, site: site)
        while let run = try progress.next() {
            var thrown: (any Error)?
            do {
                if let bridge = Reporter.bridge, run.trial != nil {
                    try await bridge.hidingComplaints(isolation: isolation) { try await body(run) }
                } else {
                    try await body(run)
                }
            } catch {
                thrown = error
            }
            try progress.judge(run, thrown: thrown)
        }
    }

    /// The same for a test that is not async.
    package func perform(at site: CallSite, _ body: (TestRun) throws -> Void) throws {
        var progress = TestProgress(self, site: site)
        while let run = try progress.next() {
            var thrown: (any Error)?
            do { try body(run) } catch { thrown = error }
            try progress.judge(run, thrown: thrown)
        }
    }

    /// Makes each run in a scope of its own.
    func perform(
        inScopesOf stubs: Stubs, processWide: Bool, at site: CallSite, isolation: isolated (any Actor)?,
        _ body: (StubNetwork, TestRun) async throws -> Void
    ) async throws {
        try await perform(at: site, isolation: isolation) { run in
            try await StubScope(fresh: stubs, processWide: processWide, site: site).run(isolation: nil) {
                try run.start(on: $0)
                try await body($0, run)
            }
        }
    }

    /// The same for a test that is not async.
    func perform(
        inScopesOf stubs: Stubs, processWide: Bool, at site: CallSite, _ body: (StubNetwork, TestRun) throws -> Void
    ) throws {
        try perform(at: site) { run in
            try StubScope(fresh: stubs, processWide: processWide, site: site).run {
                try run.start(on: $0)
                try body($0, run)
            }
        }
    }
}

extension StubScope {
    /// Inside a process-wide scope, each run is process-wide too. Otherwise it would miss requests from dispatch
    /// queues.
    fileprivate init(fresh stubs: Stubs, processWide: Bool, site: CallSite) throws {
        let isWide = processWide || Scope.innermost?.isProcessWide == true
        try self.init(stubs, reach: isWide ? .process : .task, site: site, isFresh: true)
    }
}
