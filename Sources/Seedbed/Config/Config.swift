import SeedbedCore

/// Hands an app its session: the real one in production, and one that answers from stubs under test.
public enum Config {
    /// Why the process is running.
    public struct Mode: Sendable, Hashable {
        private let name: String

        /// An ordinary launch, or a release build that ignores the flag.
        public static let production: Mode = Mode(name: "production")
        /// The app was launched with `UI-TESTING`, and answers from its seeds.
        public static let uiTesting: Mode = Mode(name: "uiTesting")
        /// The process runs unit tests, or is the app that hosts them.
        public static let unitTesting: Mode = Mode(name: "unitTesting")
    }

    #if DEBUG
    private static let isDebug = true
    #else
    private static let isDebug = false
    #endif

    private static let state = Locked<(launch: Launch?, allowsSeeds: Bool)>((nil, isDebug))

    /// The process's arguments and environment are read on first use, and never again.
    static var launch: Launch {
        state.withLock { state in
            if let launch = state.launch { return launch }
            let launch = Launch(
                arguments: ProcessInfo.processInfo.arguments, allowsSeeds: state.allowsSeeds,
                variable: { getenv($0).map { String(cString: $0) } },
                environment: Environment.current)
            for warning in launch.warnings { warn(warning) }
            state.launch = launch
            return launch
        }
    }

    /// Whether the process is in production, under UI test or hosting unit tests.
    public static var mode: Mode { launch.mode }

    /// The session for an app to use: `URLSession.shared`, or under test a ``SeededURLSession`` that falls back to it.
    public static var urlSession: any URLSessionProtocol { launch.session() }

    /// The session for an app that has its own: `fallback` itself, or under test a ``SeededURLSession`` that falls
    /// back to it.
    public static func urlSession(fallback: any URLSessionProtocol) -> any URLSessionProtocol {
        launch.session(fallback: fallback)
    }

    /// The configuration for a concrete `URLSession`: `configuration` itself, or under test a copy that answers from
    /// the stubs through a ``SeededURLProtocol``.
    ///
    /// A background configuration cannot be stubbed. It comes back untouched, with a warning on standard error.
    public static func sessionConfiguration(_ configuration: URLSessionConfiguration = .default)
        -> URLSessionConfiguration
    {
        launch.sessionConfiguration(configuration)
    }

    /// Lets a release build obey `UI-TESTING`.
    ///
    /// Call it before anything else of `Config`, under a compilation condition that the shipped build lacks.
    public static func allowSeedsInRelease() {
        state.withLock { state in
            state.allowsSeeds = true
            guard state.launch?.ignoredFlag == true else { return }
            state.launch = nil
            warn("Config.allowSeedsInRelease() came late: sessions obtained before it stay on the real network.")
        }
    }
}
