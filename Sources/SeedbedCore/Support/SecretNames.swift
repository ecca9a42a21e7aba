import Foundation

/// Decides which header, query, form and JSON names hold a credential.
package struct SecretNames: Sendable {
    package static let standard = SecretNames()

    /// Secret wherever they stand in a name.
    private static let fragments = [
        "token", "secret", "password", "passwd", "passphrase", "passcode", "credential", "authorization", "cookie",
        "signature", "apikey", "accesskey", "privatekey", "authkey", "appkey", "sessionid", "sessionkey",
    ]
    /// Secret only as a whole word of a name: `api_key` is, `keyboard` is not.
    private static let words: Set<String> = ["key", "auth", "pwd", "pass", "sig", "jwt", "otp", "bearer"]

    private let added: Set<String>
    private let exempt: Set<String>

    package init(adding added: [String] = [], exempting exempt: [String] = []) {
        self.added = Set(added.map { Self.words(of: $0).joined() })
        self.exempt = Set(
            (exempt + ["token_type", "Access-Control-Allow-Credentials"]).map { Self.words(of: $0).joined() })
    }

    package func contains(_ name: String) -> Bool {
        let words = Self.words(of: name)
        let joined = words.joined()
        if added.contains(joined) { return true }
        if exempt.contains(joined) { return false }
        if words.contains(where: Self.words.contains) { return true }
        return Self.fragments.contains(where: joined.hasBytes)
    }

    package func exempts(_ name: String) -> Bool { exempt.contains(Self.words(of: name).joined()) }

    /// The lower-case words of a name in camel case, snake case or kebab case.
    private static func words(of name: String) -> [String] {
        var words: [String] = []
        var word: [UInt8] = []
        var previous: UInt8 = 0
        for byte in name.utf8 {
            let isKept = byte.isAlphanumeric || byte >= 0x80
            let startsWord = previous.isLetter && (byte.isDigit || previous >= 0x61 && byte < 0x61)
            if (!isKept || startsWord) && !word.isEmpty {
                words.append(String(lossy: word))
                word.removeAll(keepingCapacity: true)
            }
            if isKept { word.append(byte.isLetter ? byte | 0x20 : byte) }
            previous = byte
        }
        return word.isEmpty ? words : words + [String(lossy: word)]
    }
}

/// What a message shows in place of a credential.
package let maskText = "•••"

/// A URL or a route for a message: without its user, password and fragment, and with secret query values masked.
package func masked(url: String) -> String {
    var (base, query) = url.cut(at: "#").before.cut(at: "?")
    var pieces = base.pieces("/")
    let authority = pieces.count > 2 && pieces[1].isEmpty ? 2 : 0
    if let at = pieces[authority].utf8.lastIndex(of: 0x40) {
        let method = authority == 0 && pieces[0].utf8.contains(0x20) ? pieces[0].cut(at: " ").before + " " : ""
        pieces[authority] = method + maskText + String(lossy: pieces[authority].utf8[at...])
        base = pieces.joined(separator: "/")
    }
    guard let query else { return shortened(base, to: 500) }
    let items = query.pieces("&").map { item in
        // A variable's name spells the item's "=" as %3D.
        let separator =
            item.utf8.contains(0x3D) ? item.range(of: "=") : item.range(of: "%3D", options: .caseInsensitive)
        guard let separator, item[separator.upperBound...] != "*",
            SecretNames.standard.contains(String(lossy: percentDecoded(String(item[..<separator.lowerBound]))))
        else { return item }
        return item[..<separator.upperBound] + maskText
    }
    return shortened(base + "?" + items.joined(separator: "&"), to: 500)
}

/// The value of a header, query item or field for a message.
package func masked(_ value: String, named name: String) -> String {
    if SecretNames.standard.contains(name) { return maskText }
    return quoted(value.hasPrefix("http") ? masked(url: value) : value)
}
