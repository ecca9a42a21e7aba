import SeedbedEngine

/// Hands an app its session: the real one in production, and one that answers from stubs under test.
///
/// ```swift
/// let (data, response) = try await Config.urlSession.data(from: url)
/// ```
///
/// Under test, `URLSession.shared` answers from the stubs too, from the first use of anything here.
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

    /// Whether the process is in production, under UI test or hosting unit tests.
    public static var mode: Mode { Launch.current.mode }

    /// The session for an app to use: `URLSession.shared`, or under test a ``SeededURLSession`` that falls back to it.
    public static var urlSession: any URLSessionProtocol { Launch.current.session() }

    /// The session for an app that has its own: `fallback` itself, or under test a ``SeededURLSession`` that falls
    /// back to it.
    ///
    /// ```swift
    /// let session = Config.urlSession(fallback: pinnedSession)
    /// ```
    public static func urlSession(fallback: any URLSessionProtocol) -> any URLSessionProtocol {
        Launch.current.session(fallback: fallback)
    }

    /// The configuration for a concrete `URLSession`: `configuration` itself, or under test a copy that answers from
    /// the stubs through a ``SeededURLProtocol``.
    ///
    /// ```swift
    /// let session = URLSession(configuration: Config.sessionConfiguration(.ephemeral))
    /// ```
    ///
    /// A background configuration cannot be stubbed. It comes back untouched, with a warning on standard error.
    public static func sessionConfiguration(_ configuration: URLSessionConfiguration = .default)
        -> URLSessionConfiguration
    {
        Launch.current.sessionConfiguration(configuration)
    }

    /// Lets a release build obey `UI-TESTING`.
    ///
    /// Call it before anything else of `Config`, under a compilation condition that the shipped build lacks:
    ///
    /// ```swift
    /// #if STAGING
    /// Config.allowSeedsInRelease()
    /// #endif
    /// ```
    ///
    /// The build also needs the package's trait `SeedsInRelease`, which is off by default. Without it a release build
    /// holds nothing to allow, and this only warns.
    public static func allowSeedsInRelease() { Launch.allowSeedsInRelease() }
}
