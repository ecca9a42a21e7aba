import SeedbedChecks
import SeedbedEngine

extension RunPlan {
    /// Serves `stubs` anew to `app` in each run.
    @MainActor
    func perform(
        serving stubs: Stubs, to app: some LaunchTarget, at site: CallSite,
        _ body: (StubNetwork, TestRun) throws -> Void
    ) throws {
        try perform(at: site) { run in
            try app.live(stubs, file: site.file, line: site.line) { network in
                try run.start(on: network)
                try body(network, run)
            }
        }
    }

    #if os(macOS) || os(Linux)
    /// Launches the app anew in each run.
    func perform(
        launching launcher: Launcher, at site: CallSite, isolation: isolated (any Actor)?,
        _ body: (RunningApp, StubNetwork, TestRun) async throws -> Void
    ) async throws {
        try await perform(at: site, isolation: isolation) { run in
            try await launcher.live(preparing: run.start, isolation: nil, at: site) { app, network in
                try await body(app, network, run)
                try app.requireNoCrash(at: site)
            }
        }
    }
    #endif
}
