#if HAS_ENGINE
import SeedbedCore

/// The parts of a session's configuration that shape a request.
struct SessionSettings: Sendable {
    /// Those of `URLSession.shared`, which an app cannot change.
    static let shared = SessionSettings()

    private(set) var additionalHeaders: [Header] = []
    private(set) var requestTimeout = 60.0
    private(set) var resourceTimeout = 7 * 24 * 3600.0
    private(set) var sendsCookies = true
    private(set) var acceptsCookies = true
    private var ownStorage: HTTPCookieStorage?
    private var isShared = true

    private init() {}

    init(_ configuration: URLSessionConfiguration) {
        additionalHeaders = (configuration.httpAdditionalHeaders ?? [:]).map { Header("\($0.key)", "\($0.value)") }
        requestTimeout = configuration.timeoutIntervalForRequest
        resourceTimeout = configuration.timeoutIntervalForResource
        sendsCookies = configuration.httpShouldSetCookies
        acceptsCookies = configuration.httpCookieAcceptPolicy != .never
        (ownStorage, isShared) = (configuration.httpCookieStorage, false)
    }

    var cookieStorage: HTTPCookieStorage? { isShared ? .shared : ownStorage }

    /// How long a request may go without progress. A request cannot say whether its 60 seconds were set or are the
    /// default, so they count as the default.
    func timeout(for request: URLRequest) -> Double {
        let seconds = request.timeoutInterval == 60 ? requestTimeout : request.timeoutInterval
        return seconds > 0 ? seconds : 60
    }

    /// The request as a server would see it.
    func describe(_ request: URLRequest, url: URL, cookies: CookieJar) -> (StubRequest, CookieJar.Sent) {
        var sent = StubRequest(
            method: request.httpMethod ?? "GET", url: url.absoluteString, headers: request.allHTTPHeaderFields ?? [:],
            body: request.httpBody ?? Data())
        for header in additionalHeaders where sent.header(header.name) == nil {
            sent.headers[header.name] = header.value
        }
        if !sent.body.isEmpty, sent.method == "POST", sent.header("Content-Type") == nil {
            sent.headers["Content-Type"] = MediaType.form
        }
        // The shared storage is read from disk when it is first used, so a launch does without it while it can.
        if isShared && cookies.isIdle { return (sent, CookieJar.Sent()) }
        guard sendsCookies, request.httpShouldHandleCookies, let cookieStorage else { return (sent, CookieJar.Sent()) }
        let found = cookies.cookies(for: url, in: cookieStorage, given: sent.header("Cookie"))
        if found.isFromJar {
            sent.headers = sent.headers.filter { !$0.key.equalsIgnoringCase("Cookie") }
            sent.headers["Cookie"] = found.header
        }
        return (sent, found)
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
