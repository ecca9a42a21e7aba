import SeedbedChecks
import SeedbedEngine

/// Anything that launches an app with arguments and an environment, such as `XCUIApplication`.
///
/// ### When the two sides of a live test lose each other
///
/// - The app never attaches: the test fails and lists the likely causes. An app attaches when it first uses ``Config``.
/// - The test's process is paused: that first use waits up to 10 seconds for it. The next request tries again.
/// - The app crashes or relaunches: the journal, stubs and states stay. With `Launcher`, call `relaunch()`.
/// - The app was suspended: it connects again. A request that the test had already seen fails with
///   `networkConnectionLost`.
/// - The test's process is gone: requests fail at once with `cannotConnectToHost`, and never reach the network.
/// - The test may not listen: give a macOS UI-test runner the entitlement `com.apple.security.network.server`, or use
///   plain seeds.
///
/// The test listens on 127.0.0.1 only, on a port that the system picks, and drops a peer without its random token. A
/// sandboxed macOS app needs `com.apple.security.network.client`, as it does for any request. Build both sides with the
/// same release of Seedbed.
@MainActor
public protocol LaunchTarget: AnyObject {
    /// The arguments of the next launch.
    var launchArguments: [String] { get set }
    /// The environment of the next launch.
    var launchEnvironment: [String: String] { get set }
    /// How many bytes the arguments and environment may have together. By default it is iOS's 256 KiB.
    var launchByteLimit: Int { get }
}

extension LaunchTarget {
    /// iOS's limit, which is the smallest.
    public var launchByteLimit: Int { 256 << 10 }

    /// Sets the flag and plants `stubs` for the next launch, in place of earlier seeds. All else stays.
    ///
    /// A request that no stub matches fails in the app, unless the stubs say `unmatched: .network`. A value that you
    /// have given `SEEDBED_UNMATCHED` in `launchEnvironment` or `launchArguments` wins over both.
    ///
    /// If a stub is invalid or breaks its spec, or the seeds are too large, it throws and changes nothing.
    ///
    /// ```swift
    /// try app.seed([.get("/posts").json("[]")])
    /// app.launch()
    /// ```
    public func seed(_ stubs: Stubs) throws {
        let stubs = try stubs.replayingRecordings()
        for warning in stubs.warnings { warn(warning) }
        let breaches = stubs.breaches
        guard breaches.isEmpty else { throw SeedbedError.invalid(breaches.joined(separator: "\n")) }
        try plant(SeedEncoder.variables(for: stubs, usersPolicy: Setting.usersPolicy(in: launchEnvironment)))
    }

    /// Serves `stubs` from this process for as long as `body` runs. Launch the app inside `body`.
    ///
    /// The test fails at this line if a request finds no stub, or if the app never attaches.
    ///
    /// ```swift
    /// try app.live([.get("/posts").json("[]")]) { network in
    ///     app.launch()
    ///     try network.waitForRequest(.get("/posts"))
    /// }
    /// ```
    @discardableResult
    public func live<Value>(
        _ stubs: Stubs = Stubs(), file: StaticString = #filePath, line: UInt = #line,
        _ body: (StubNetwork) throws -> Value
    ) throws -> Value {
        let server = try startLive(stubs, site: CallSite(file, line))
        return try Reporter.run(
            watching: server.network, { try body(server.network) }, then: { server.stop(site: CallSite(file, line)) })
    }

    /// The same for a body that suspends.
    @discardableResult
    public func live<Value>(
        _ stubs: Stubs = Stubs(), file: StaticString = #filePath, line: UInt = #line,
        _ body: @MainActor (StubNetwork) async throws -> Value
    ) async throws -> Value where Value: Sendable {
        let server = try startLive(stubs, site: CallSite(file, line))
        return try await Reporter.run(watching: server.network, isolation: MainActor.shared) {
            try await body(server.network)
        } then: {
            server.stop(site: CallSite(file, line))
        }
    }

    /// The address stays planted after the server stops, so that a later launch fails and reaches no real server.
    package func startLive(_ stubs: Stubs, site: CallSite) throws -> LiveServer {
        let server = try LiveServer(stubs)
        do {
            try plant(server.variables)
        } catch {
            _ = server.stop(site: site)
            throw error
        }
        return server
    }

    /// AppKit takes an argument without a dash for a file to open, and then shows no window.
    private static func guarded(_ arguments: [String]) -> [String] {
        #if os(macOS)
        let name = "-NSTreatUnknownArgumentsAsOpen"
        if !arguments.contains(name) { return [name, "NO"] + arguments }
        #endif
        return arguments
    }

    private func plant(_ seeds: [String: String]) throws {
        let arguments = Self.guarded(Setting.reseeded(arguments: launchArguments))
        let environment = Setting.withoutSeeds(launchEnvironment).merging(seeds) { $1 }
        // The system and the test runner add variables of their own.
        let size = LaunchSize(arguments: arguments, environment: environment, reserve: 16 << 10)
        if let excess = size.excess(over: launchByteLimit) {
            throw SeedbedError(.tooLarge, "\(excess) Serve the stubs with live, which has no such limit.")
        }
        launchArguments = arguments
        launchEnvironment = environment
    }
}
