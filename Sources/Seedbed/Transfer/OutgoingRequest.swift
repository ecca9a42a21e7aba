#if HAS_ENGINE
import SeedbedEngine

/// A request as the app wrote it, and as its session's settings complete it.
struct OutgoingRequest: Sendable {
    let written: URLRequest
    /// What a server would see.
    private(set) var sent: StubRequest

    /// The session's additional headers that stay behind after a redirect to another origin.
    private var withheld: [String] = []
    /// Whether some of its cookies are in no storage, so that a real session would not send them.
    private var hasPrivateCookies = false

    /// - Parameters:
    ///   - request: The app's request, with its body in `httpBody`.
    ///   - settings: Those of its session.
    ///   - jar: The cookies that stubs have set.
    ///   - hasLeftOrigin: Whether a redirect from another origin led here.
    init(_ request: URLRequest, settings: SessionSettings, jar: CookieJar, hasLeftOrigin: Bool = false) {
        written = request
        sent = StubRequest(
            method: request.httpMethod ?? "GET", url: request.url?.absoluteString ?? "",
            headers: request.allHTTPHeaderFields ?? [:], body: request.httpBody ?? Data())
        sent.timeout = settings.timeout(for: request)
        sent.cachePolicy = request.cachePolicy == .useProtocolCachePolicy ? settings.cachePolicy : request.cachePolicy
        for header in settings.additionalHeaders where sent.header(header.name) == nil {
            if hasLeftOrigin && Redirect.credentialHeaders.contains(where: header.isNamed) {
                withheld.append(header.name)
            } else {
                sent.headers[header.name] = header.value
            }
        }
        if !sent.body.isEmpty, sent.method == "POST", sent.header("Content-Type") == nil {
            sent.headers["Content-Type"] = MediaType.form
        }
        addCookies(settings: settings, jar: jar)
    }

    /// For the app's own session, which adds its additional headers and stored cookies itself.
    var forAppSession: URLRequest {
        var request = written
        // A session cannot be told to leave a header out, but a request's own value takes its place.
        for name in withheld { request.setValue("", forHTTPHeaderField: name) }
        if hasPrivateCookies { request.setValue(sent.header("Cookie"), forHTTPHeaderField: "Cookie") }
        return request
    }

    /// For an ``UpstreamClient``, which adds nothing.
    var complete: URLRequest {
        var request = written
        for (name, value) in sent.headers { request.setValue(value, forHTTPHeaderField: name) }
        request.timeoutInterval = sent.timeout
        return request
    }

    /// The same, with no cookie but those that the app wrote itself.
    var withoutStoredCookies: URLRequest {
        var request = complete
        request.setValue(written.value(forHTTPHeaderField: "Cookie"), forHTTPHeaderField: "Cookie")
        return request
    }

    private mutating func addCookies(settings: SessionSettings, jar: CookieJar) {
        // The shared storage is read from disk when it is first used, so a launch does without it while it can.
        if settings.isShared && jar.isIdle { return }
        guard settings.sendsCookies, written.httpShouldHandleCookies, let storage = settings.cookieStorage,
            let url = written.url, let stored = jar.cookies(for: url, in: storage)
        else { return }
        let explicit = sent.header("Cookie")?.pieces(";").map(\.trimmed).filter { !$0.isEmpty } ?? []
        guard explicit.isEmpty || !settings.habits.explicitCookieReplacesStored else { return }
        let names = Set(explicit.map { $0.cut(at: "=").before })
        let pairs = explicit + stored.cookies.filter { !names.contains($0.name) }.map(\.pair)
        sent.headers = sent.headers.filter { !$0.key.equalsIgnoringCase("Cookie") }
        sent.headers["Cookie"] = pairs.joined(separator: "; ")
        hasPrivateCookies = stored.hasPrivateOnes
    }
}
#endif
