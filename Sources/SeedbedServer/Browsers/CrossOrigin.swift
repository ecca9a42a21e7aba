import SeedbedEngine

/// Lets pages of other origins call the server, by the CORS protocol of the Fetch standard.
struct CrossOrigin: Sendable {
    /// What a page from a file or a string gives as its origin. Some browsers give the second for a WebSocket.
    private static let localPage = ["null", "file://"]

    /// Allowed besides those on loopback.
    private let origins: [String]

    init(allowing origins: [String]) throws {
        self.origins = try origins.flatMap { origin in
            Self.localPage.contains(origin) ? Self.localPage : [try Origin.checked(origin, allowsAnyScheme: true)]
        }
    }

    /// The answer to a preflight from an allowed origin. It allows whatever was asked for.
    func preflight(for request: StubRequest) -> Reply? {
        guard let origin = allowedOrigin(of: request), let method = Self.requestedMethod(of: request) else {
            return nil
        }
        var reply = Reply(status: 204, headers: Self.permission(for: origin))
        reply.setHeader("Access-Control-Allow-Methods", method)
        if let names = request.header("Access-Control-Request-Headers") {
            reply.setHeader("Access-Control-Allow-Headers", names)
        }
        return reply
    }

    /// Why a request may not be served, or `nil` if it has no origin or an allowed one.
    ///
    /// A browser lets any page send a form or open a socket with no preflight, and leaves it to the server to refuse.
    /// Any site can also make its origin `null`, through a sandboxed frame, so that has to be allowed by name.
    func refusal(of request: StubRequest) -> String? {
        guard let origin = request.header("Origin"), allowedOrigin(of: request) == nil else { return nil }
        let hint = Self.localPage.contains(origin) ? " It is that of a web view that shows a file or a string." : ""
        return "\(request) was refused: \(quoted(origin)) is not an allowed origin.\(hint) Name it with "
            + "--allow-origin, or in StubServer's allowedOrigins."
    }

    /// The headers with which the page of an allowed origin may read all of the response.
    ///
    /// The CORS headers of a stub or a real server are replaced, as they were meant for the site's real address. A stub
    /// that answers a preflight is left as it is.
    func allowing(_ headers: [Header], for request: StubRequest) -> [Header] {
        guard let origin = allowedOrigin(of: request), Self.requestedMethod(of: request) == nil else { return headers }
        let kept = headers.filter { !$0.name.lowercased().hasPrefix("access-control-") }
        let names = Set(kept.map { $0.name.lowercased() } + ["date"]).sorted().joined(separator: ", ")
        return kept + Self.permission(for: origin) + [Header("Access-Control-Expose-Headers", names)]
    }

    private func allowedOrigin(of request: StubRequest) -> String? {
        guard let origin = request.header("Origin") else { return nil }
        if origins.contains(origin) { return origin }
        guard let url = NormalURL(origin), !url.origin.isEmpty else { return nil }
        return Origin.loopbackHosts.contains(url.host) || origins.contains(url.origin) ? origin : nil
    }

    /// `nil` unless the request is a preflight.
    private static func requestedMethod(of request: StubRequest) -> String? {
        request.method == "OPTIONS" ? request.header("Access-Control-Request-Method") : nil
    }

    private static func permission(for origin: String) -> [Header] {
        [
            Header("Access-Control-Allow-Origin", origin), Header("Access-Control-Allow-Credentials", "true"),
            Header("Vary", "Origin"),
        ]
    }
}
