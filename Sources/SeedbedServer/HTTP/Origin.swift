import SeedbedEngine

/// A scheme, a host and a port.
enum Origin {
    static let loopbackHosts = ["127.0.0.1", "localhost", "[::1]"]

    /// The normal spelling of an origin that a user gave.
    ///
    /// - Parameter allowsAnyScheme: Whether it may be a web view's own, such as `capacitor://app`.
    static func checked(_ text: String, allowsAnyScheme: Bool = false) throws -> String {
        let spelled = allowsAnyScheme && text.hasBytes("://") ? "http:" + (text.cut(at: ":").after ?? "") : text
        guard let url = try? URLPattern(spelled), url.normal.origin.hasPrefix("http"), !url.hasWildHost,
            url.normal.target == "/", !text.hasBytes("@"), let origin = NormalURL(text)?.origin
        else {
            throw SeedbedError.invalid(
                "\(quoted(masked(url: text))) is not an origin; write one like https://api.example.com")
        }
        return origin
    }
}
