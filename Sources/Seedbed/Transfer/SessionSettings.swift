#if HAS_ENGINE
import SeedbedEngine

/// The parts of a session's configuration that shape a request.
struct SessionSettings: Sendable {
    /// Those of `URLSession.shared`, which an app cannot change.
    static let shared = SessionSettings()

    private(set) var additionalHeaders: [Header] = []
    private(set) var requestTimeout = 60.0
    private(set) var resourceTimeout = 7 * 24 * 3600.0
    private(set) var cachePolicy = URLRequest.CachePolicy.useProtocolCachePolicy
    private(set) var cache: AppCache?
    private(set) var sendsCookies = true
    private(set) var acceptsCookies = true
    private var ownStorage: HTTPCookieStorage?
    /// Whether these are the settings of `URLSession.shared`.
    private(set) var isShared = true
    let habits = SessionHabits.current

    private init() {}

    init(_ configuration: URLSessionConfiguration) {
        additionalHeaders = (configuration.httpAdditionalHeaders ?? [:]).map { Header("\($0.key)", "\($0.value)") }
        requestTimeout = configuration.timeoutIntervalForRequest
        resourceTimeout = configuration.timeoutIntervalForResource
        cachePolicy = configuration.requestCachePolicy
        cache = AppCache(of: configuration)
        sendsCookies = configuration.httpShouldSetCookies
        acceptsCookies = configuration.httpCookieAcceptPolicy != .never
        ownStorage = configuration.httpCookieStorage
        isShared = false
    }

    var cookieStorage: HTTPCookieStorage? { isShared ? .shared : ownStorage }

    /// How long a request may go without progress. A request cannot say whether its 60 seconds were set or are the
    /// default, so they count as the default.
    func timeout(for request: URLRequest) -> Double {
        let seconds = request.timeoutInterval == 60 ? requestTimeout : request.timeoutInterval
        return seconds > 0 ? seconds : 60
    }
}

extension URLRequest {
    /// Only these requests can be stubbed.
    var isHTTP: Bool {
        guard let text = url?.absoluteString else { return false }
        return strncasecmp(text, "https:", 6) == 0 || strncasecmp(text, "http:", 5) == 0
    }
}
#endif
