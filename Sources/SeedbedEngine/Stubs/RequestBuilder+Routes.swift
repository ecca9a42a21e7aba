#if HAS_ENGINE
extension RequestBuilder {
    /// Requests for a route, `[METHOD ]URL`. Without a method it matches any.
    ///
    /// ```swift
    /// Stub.route("HEAD https://*.example.com/images/**")
    /// ```
    public static func route(_ route: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        Self(RequestPattern(route: route, source: .code(CallSite(file, line))))
    }

    /// Requests for exactly `url`, in which no character is a wildcard.
    public static func route(_ method: String, _ url: URL, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make(method, URLPattern.literal(url.absoluteString), file, line)
    }

    /// `GET` requests for `url`.
    public static func get(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("GET", url, file, line)
    }

    /// `POST` requests for `url`.
    public static func post(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("POST", url, file, line)
    }

    /// `PUT` requests for `url`.
    public static func put(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("PUT", url, file, line)
    }

    /// `PATCH` requests for `url`.
    public static func patch(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("PATCH", url, file, line)
    }

    /// `DELETE` requests for `url`.
    public static func delete(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Self {
        make("DELETE", url, file, line)
    }

    private static func make(_ method: String, _ url: String, _ file: StaticString, _ line: UInt) -> Self {
        Self(RequestPattern(method: method, url: url.trimmed, source: .code(CallSite(file, line))))
    }
}
#endif
