import SeedbedEngine

/// Rewrites headers that name a real host, for which this server stands in.
struct Localizer {
    /// The origin that the client knows the server by.
    let own: String
    let standsIn: (_ origin: String) -> Bool

    func localized(_ header: Header) -> Header {
        switch header.name.lowercased() {
        case "set-cookie": Header(header.name, Self.localized(cookie: header.value))
        case "location", "content-location": Header(header.name, localized(url: header.value))
        case "link": Header(header.name, localized(links: header.value))
        default: header
        }
    }

    private func localized(url: String) -> String {
        let spellings = url.hasPrefix("//") ? ["https:" + url, "http:" + url] : [url]
        let served = spellings.first { NormalURL($0).map { !$0.origin.isEmpty && standsIn($0.origin) } ?? false }
        return served.map { own + NormalURL.split(url: $0).rest } ?? url
    }

    /// Each URL of a `Link` stands in angle brackets (RFC 8288).
    private func localized(links: String) -> String {
        let pieces = links.pieces("<")
        let rewritten = pieces.dropFirst().map { piece in
            guard case (let url, let parameters?) = piece.cut(at: ">") else { return piece }
            return localized(url: url) + ">" + parameters
        }
        return ([pieces[0]] + rewritten).joined(separator: "<")
    }

    /// Most clients would not send a `Secure` cookie back over plain HTTP, so it loses that. The exception is a cookie
    /// that a browser refuses without it.
    private static func localized(cookie: String) -> String {
        let parts = cookie.pieces(";")
        let words = parts.map { $0.lowercased().filter { !$0.isWhitespace } }
        let needsSecure =
            words[0].hasPrefix("__secure-") || words[0].hasPrefix("__host-") || words.contains("samesite=none")
            || words.contains("partitioned")
        let dropped = needsSecure ? ["domain"] : ["domain", "secure"]
        let kept = parts.indices.filter { $0 == 0 || !dropped.contains(words[$0].cut(at: "=").before) }
        return kept.map { parts[$0] }.joined(separator: ";")
    }
}
