#if HAS_ENGINE
import SeedbedEngine

/// A redirect by RFC 9110, section 15.4.
struct Redirect: Sendable {
    /// What a task has been through before a request.
    struct History: Sendable {
        var count = 0
        /// Once a redirect has left the first origin, the session's own credential headers stay behind.
        var hasLeftOrigin = false

        func adding(from old: URL?, to new: URL?) -> History {
            History(count: count + 1, hasLeftOrigin: hasLeftOrigin || Redirect.isCrossOrigin(old, new))
        }
    }

    /// Headers that must not follow a redirect to another origin.
    static let credentialHeaders = ["Authorization", "Proxy-Authorization", "Cookie"]
    private static let bodyHeaders = [
        "Content-Type", "Content-Length", "Content-Encoding", "Content-Language", "Content-Location",
    ]

    let response: HTTPURLResponse
    /// The request that the response asks for.
    private(set) var request: URLRequest
    /// With this redirect counted.
    let history: History

    /// Gives `nil` if `response` is no redirect.
    init?(_ response: HTTPURLResponse, to old: URLRequest, history: History, habits: SessionHabits) {
        let status = response.statusCode
        guard (301...303).contains(status) || status == 307 || status == 308, let base = old.url,
            let location = response.value(forHTTPHeaderField: "Location")?.trimmed,
            let url = URL(string: location, relativeTo: base)?.absoluteURL
        else { return nil }
        self.response = response
        self.history = history.adding(from: base, to: url)
        request = old
        request.url = url
        if status == 303 && old.httpMethod != "HEAD" || status <= 302 && old.httpMethod == "POST" {
            request.httpMethod = "GET"
            request.httpBody = nil
            remove(Self.bodyHeaders)
        }
        if Self.isCrossOrigin(base, url) { remove(Self.credentialHeaders + ["Host"]) }
        if habits.dropsAuthorizationOnEveryRedirect { remove(["Authorization"]) }
    }

    private mutating func remove(_ names: [String]) {
        for name in names { request.setValue(nil, forHTTPHeaderField: name) }
    }

    private static func isCrossOrigin(_ one: URL?, _ other: URL?) -> Bool {
        NormalURL(one?.absoluteString ?? "")?.origin != NormalURL(other?.absoluteString ?? "")?.origin
    }
}
#endif
