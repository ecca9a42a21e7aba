#if HAS_ENGINE
import Seedbed
import SeedbedEngine

/// Switches every session from `Config` to stubs and back while the app runs, for a demo account or for screenshots.
///
/// ```swift
/// Demo.prepare()          // First thing at launch.
/// try Demo.start(stubs)   // When the user asks for the demo.
/// Demo.stop()             // When they sign out.
/// ```
///
/// It works in a release build, and only these calls start it. A test's scope goes before a demo, and a demo before
/// the seeds of a UI test.
public enum Demo {
    private static let running = Locked<DemoNetwork?>(nil)

    /// Makes the sessions that `Config` hands out from now on able to switch. Until a demo starts they are real.
    ///
    /// Call it before anything else uses `Config`. Calling it again is harmless.
    public static func prepare() { DemoSwitch.prepare() }

    /// Makes every session from `Config` answer from `stubs`, in place of the network or of an earlier demo.
    ///
    /// A real request that is under way ends on the real network.
    ///
    /// - Returns: The demo's network, on which to change stubs and states.
    /// - Throws: A `SeedbedError` for an invalid stub, or if `Config` handed out a session before ``prepare()``. Nothing
    ///   has changed then.
    @discardableResult
    public static func start(_ stubs: Stubs) throws -> DemoNetwork {
        let network = try DemoNetwork(stubs)
        DemoSwitch.prepareLate()
        try change(to: network)
        return network
    }

    /// Makes the sessions real again, and forgets the demo's cookies. Its open streams and sockets end with an error.
    public static func stop() { try? change(to: nil) }

    /// Whether a demo has started and not stopped.
    public static var isRunning: Bool { network != nil }

    /// The network of the running demo.
    public static var network: DemoNetwork? { running.value }

    private static func change(to network: DemoNetwork?) throws {
        let ended = try running.withLock { running in
            try DemoSwitch.route(to: network?.world)
            defer { running = network }
            return running
        }
        ended?.world.end()
    }
}
#endif
