#if HAS_ENGINE
import SeedbedCore

/// Redirects by RFC 9110, section 15.4.
enum Redirect {
    /// The request that `response` asks for, or `nil` if it is no redirect.
    static func request(after response: HTTPURLResponse, to request: URLRequest) -> URLRequest? {
        let status = response.statusCode
        guard (301...303).contains(status) || status == 307 || status == 308, let base = request.url,
            let location = response.value(forHTTPHeaderField: "Location")?.trimmed,
            let url = URL(string: location, relativeTo: base)?.absoluteURL
        else { return nil }
        var next = request
        next.url = url
        if status == 303 && request.httpMethod != "HEAD" || status <= 302 && request.httpMethod == "POST" {
            next.httpMethod = "GET"
            next.httpBody = nil
            next.remove(["Content-Type", "Content-Length", "Content-Encoding", "Content-Language", "Content-Location"])
        }
        if isCrossOrigin(base, url) { next.remove(credentialHeaders + ["Host"]) }
        return next
    }

    /// Headers that must not follow a redirect to another origin.
    static let credentialHeaders = ["Authorization", "Proxy-Authorization", "Cookie"]

    static func isCrossOrigin(_ one: URL, _ other: URL) -> Bool {
        NormalURL(one.absoluteString)?.origin != NormalURL(other.absoluteString)?.origin
    }
}

extension URLRequest {
    fileprivate mutating func remove(_ names: [String]) {
        for name in names { setValue(nil, forHTTPHeaderField: name) }
    }
}
#endif
