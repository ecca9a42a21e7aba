#if HAS_ENGINE
/// What a value looks like, whatever its name.
package enum ValueShape: Sendable {
    /// Nothing, or a word such as `true` or `omit`.
    case keyword
    /// A URL, a path, a media type, a time, a call such as `f(x)`, or a slot such as `{token}`.
    case reference
    case number
    /// Letters with no digit, such as `created_at` or `Europe/Lisbon`.
    case word
    case phrase
    /// Any other that a person might write, such as `SHOP-1042`.
    case mixed
    case generated

    private static let keywords = wordSet(
        """
        true false null nil none undefined yes no on off omit include same-origin required optional enabled disabled
        bearer basic deleted pending granted denied approved expired revoked active valid invalid unknown
        """)
    private static let mediaTypes = wordSet("application audio font image message model multipart text video")

    package init(_ text: String) {
        let bytes = Array(text.utf8)
        if bytes.isEmpty || bytes.count < 12 && Self.keywords.contains(text.lowercased()) {
            self = .keyword
        } else if Self.isNumber(bytes) {
            self = bytes.count >= 16 && bytes.allSatisfy(\.isDigit) ? .generated : .number
        } else if bytes.contains(where: \.isSpace) {
            self = Self.isTime(text) ? .reference : .phrase
        } else if Self.isReference(text) {
            self = .reference
        } else if Self.looksGenerated(bytes) && !Self.isFileName(text) {
            self = .generated
        } else if bytes[0] == ASCII.slash || !bytes.contains(where: { $0.isAlphanumeric || $0 > ASCII.delete }) {
            self = .reference
        } else {
            let isWord = bytes.allSatisfy { $0.isLetter || $0 > ASCII.delete || $0.isOne(of: "_-./@',") }
            self = isWord && bytes.count > 1 ? .word : .mixed
        }
    }

    private static func isNumber(_ bytes: [UInt8]) -> Bool {
        let digits = bytes.dropFirst(bytes[0] == ASCII.hyphen ? 1 : 0)
        let isDecimal = digits.contains(ASCII.period) && digits.first?.isDigit == true
        return digits.allSatisfy(\.isDigit) || isDecimal && Double(String(lossy: bytes)) != nil
    }

    private static func isReference(_ text: String) -> Bool {
        let isSlot = (text.hasPrefix("{") || text.hasPrefix("${")) && text.hasSuffix("}")
        let isCall = text.hasSuffix(")") && text.hasBytes("(")
        return isSlot || isCall || isURL(text) || isTime(text) || Timestamp.isDate(text)
            || text.utf8.contains(ASCII.slash) && mediaTypes.contains(text.cut(at: "/").before)
    }

    private static func isTime(_ text: String) -> Bool { Timestamp.glob(for: text) != nil }

    /// Whether the text starts with a scheme and `://`.
    package static func isURL(_ text: String) -> Bool {
        let rest = text.utf8.drop { $0.isNameCharacter || $0 == ASCII.period || $0 == ASCII.plus }
        return text.utf8.first?.isLetter == true && rest.starts(with: "://".utf8)
    }

    private static func isFileName(_ text: String) -> Bool {
        let ending = text.utf8.reversed().prefix { $0 != ASCII.period }
        return (2...4).contains(ending.count) && ending.last?.isLowercase == true
            && ending.allSatisfy { $0.isLowercase || $0.isDigit }
    }

    // MARK: Secrets under any name

    /// How well-known services start their keys.
    private static let prefixes = wordSet(
        """
        AKIA ASIA AIza ya29. GOCSPX- ghp_ gho_ ghs_ ghu_ ghr_ github_pat_ glpat- xoxb- xoxp- xoxa- xoxs- xapp- sk- sk_live_
        sk_test_ rk_live_ rk_test_ whsec_ npm_ pypi- hf_ shpat_ dop_v1_ SG.
        """)
    private static let initials = Set(prefixes.compactMap(\.utf8.first))

    /// Whether the value is a JWT or a well-known kind of key.
    static func isKnownKey(_ value: String) -> Bool {
        let bytes = value.utf8
        guard bytes.count >= 20, bytes.allSatisfy({ $0.isNameCharacter || $0 == ASCII.period }),
            !Placeholder.occurs(in: value)
        else { return false }
        if isJWT(value) { return true }
        guard initials.contains(bytes[bytes.startIndex]), let prefix = prefixes.first(where: value.hasPrefix) else {
            return false
        }
        let isAmazonKey = bytes.count == 20 && prefix == "AKIA"
        return isAmazonKey || ValueShape(String(value.dropFirst(prefix.count))) == .generated
    }

    /// RFC 7519: three parts, or five if it is encrypted, of which the first is a JSON object.
    package static func isJWT(_ value: String) -> Bool {
        guard value.hasPrefix("ey") || value.hasPrefix("ew"), case let parts = value.pieces("."),
            parts.count == 3 || parts.count == 5
        else { return false }
        return base64Decoded(parts[0]).flatMap { JSON(parsing: $0) }?.members != nil
    }

    // MARK: Chance or language

    private static func looksGenerated(_ bytes: [UInt8]) -> Bool {
        guard bytes.count >= 8 else { return false }
        let runs = bytes.prefix(400).split { !$0.isAlphanumeric }
        return uuidLength(in: bytes[...]) != nil || looksGenerated(runs: runs)
            || runs.count > 1 && runs.contains { looksGenerated(runs: [$0]) }
    }

    /// Random text switches often between capitals, small letters and digits, and seldom spells a word.
    private static func looksGenerated(runs: [ArraySlice<UInt8>]) -> Bool {
        let count = runs.joined().count
        guard count >= 8 else { return false }
        let pieces = runs.flatMap(FieldName.pieces)
        let switches = pieces.count - runs.count
        if runs.count == 1, runs[0].allSatisfy({ $0.hexValue != nil }), switches > 0 || count >= 16 { return true }
        // Words that run together are set off by capitals. In one case, only digits switch.
        let isOneCase = !runs[0].contains(where: \.isUppercase) || !runs[0].contains(where: \.isLowercase)
        if runs.count == 1, isOneCase, count >= 20 && switches >= 1 || count >= 12 && switches >= 4 { return true }
        let inWords = pieces.filter(isPronounceable).joined().count
        if switches >= 3 { return inWords * 10 < count * (count >= 20 && switches >= 6 ? 7 : 6) }
        let longest = pieces.filter { $0.first?.isLetter == true }.map(\.count).max() ?? 0
        return longest >= 24 || (longest >= 12 || switches == 2) && inWords == 0
    }

    private static func isPronounceable(_ piece: ArraySlice<UInt8>) -> Bool {
        guard piece.count >= 3, piece.first?.isLetter == true else { return false }
        let consonants = piece.split(omittingEmptySubsequences: false) { $0.isOne(of: "aeiouyAEIOUY") }
        let rare = piece.count { $0.isOne(of: "jqxzJQXZ") }
        return (consonants.count - 1) * 5 >= piece.count && consonants.allSatisfy { $0.count <= 4 }
            && rare * 5 <= piece.count
    }

    /// The length of the UUID that the bytes start with, if they start with one.
    package static func uuidLength(in bytes: ArraySlice<UInt8>) -> Int? {
        guard bytes.count >= 36, bytes[bytes.startIndex + 8] == ASCII.hyphen else { return nil }
        return UUID(uuidString: String(lossy: bytes.prefix(36))) == nil ? nil : 36
    }
}
#endif
