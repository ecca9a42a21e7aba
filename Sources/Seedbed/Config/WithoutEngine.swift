// What stands in for the engine in a release build without the trait SeedsInRelease, so that the same app compiles.
#if !HAS_ENGINE
import SeedbedCore

/// A launch that is always in production.
struct Launch {
    private static let reason =
        "this release build holds no stubs, since Seedbed was added without its trait SeedsInRelease"

    static let current: Launch = {
        if CommandLine.arguments.contains(where: { $0 == "UI-TESTING" || $0 == "-UI-TESTING" }) {
            warn("\(reason); UI-TESTING is ignored.")
        }
        return Launch()
    }()

    static func allowSeedsInRelease() { warn("\(reason); Config.allowSeedsInRelease() does nothing.") }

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
public final class SeededURLSession: Sendable {}

/// In this build no task is one.
public final class SeededDataTask: Sendable {}
#endif
