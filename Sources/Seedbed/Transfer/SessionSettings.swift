import SeedbedCore

/// The parts of a session's configuration that shape a request.
struct SessionSettings: Sendable {
    let additionalHeaders: [Header]
    let requestTimeout: Double
    let resourceTimeout: Double
    let cookieStorage: HTTPCookieStorage?
    let sendsCookies: Bool
    let acceptsCookies: Bool

    init(_ configuration: URLSessionConfiguration) {
        additionalHeaders = (configuration.httpAdditionalHeaders ?? [:]).map { Header("\($0.key)", "\($0.value)") }
        requestTimeout = configuration.timeoutIntervalForRequest
        resourceTimeout = configuration.timeoutIntervalForResource
        cookieStorage = configuration.httpCookieStorage
        sendsCookies = configuration.httpShouldSetCookies
        acceptsCookies = configuration.httpCookieAcceptPolicy != .never
    }

    private static let shared = SessionSettings(URLSession.shared.configuration)

    init(of session: URLSession) {
        self = session === URLSession.shared ? .shared : SessionSettings(session.configuration)
    }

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
        guard let scheme = url?.scheme else { return false }
        return scheme == "https" || scheme == "http" || scheme.equalsIgnoringCase("https")
            || scheme.equalsIgnoringCase("http")
    }
}
