// What stands in for the engine in a release build without the trait SeedsInRelease, so that the same app compiles.
#if !HAS_ENGINE
import SeedbedEngine

/// A launch that is always in production.
struct Launch {
    static let current: Launch = {
        if CommandLine.arguments.contains(where: { $0 == "UI-TESTING" || $0 == "-UI-TESTING" }) {
            warn("this release build has no engine, as it lacks the trait SeedsInRelease; UI-TESTING is ignored.")
        }
        return Launch()
    }()

    static func allowSeedsInRelease() {
        warn("this release build has no engine, as it lacks the trait SeedsInRelease; no seeds can be allowed.")
    }

    var mode: Config.Mode { .production }

    func session(fallback: (any URLSessionProtocol)? = nil) -> any URLSessionProtocol { fallback ?? URLSession.shared }
    func sessionConfiguration(_ configuration: URLSessionConfiguration) -> URLSessionConfiguration { configuration }
}

/// In this build it takes no request.
public class SeededURLProtocol: URLProtocol {
    /// Always false.
    override public class func canInit(with request: URLRequest) -> Bool { false }
}

/// In this build no session is one.
public enum SeededURLSession: Sendable {}

/// In this build no task is one.
public enum SeededDataTask: Sendable {}
#endif
