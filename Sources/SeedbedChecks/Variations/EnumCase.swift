import SeedbedEngine

/// Tells strings that look like an enum's case from ids, URLs, times and prose.
enum EnumCase {
    /// No API has it, and it is spelled the same in a URL, a header and JSON.
    private static let unknown = "unheardof"

    /// A key that ends in one of these holds what a person wrote or what names one thing, even where that is one word.
    private static let freeTextKeys = wordSet(
        """
        name names username nickname login user acct author owner title subtitle headline subject text content body message
        description summary note notes comment bio caption label excerpt query keyword keywords tag tags word search prompt
        answer question input output arguments city street address company location email host hostname domain server url
        uri href link website path file filename folder branch shortcode blurhash key value code
        """)
    /// Before `code`, these make it one of a known few.
    private static let codeKinds = wordSet("status error reason result country currency language type")

    static func isLikely(_ text: String, under key: String) -> Bool {
        let bytes = text.utf8
        guard (2...40).contains(bytes.count), bytes.first?.isLetter == true,
            bytes.allSatisfy({ $0.isNameCharacter || $0 == ASCII.period }),
            !["true", "false", "null"].contains(text.lowercased()), !Placeholder.occurs(in: text),
            [.word, .keyword, .mixed].contains(ValueShape(text))
        else { return false }
        // A long run of digits is a number in an id, such as `SHOP-1042`, and not a version, as in `oauth2`.
        guard bytes.count(where: \.isDigit) <= 2 else { return false }
        let (field, words) = (NamedField(key), FieldName(key).words)
        guard field.role != .identifier || key.hasSuffix("_type"), field.sensitivity < .unlessPlain else {
            return false
        }
        if words.last == "code", codeKinds.contains(words.dropLast().last ?? "") { return true }
        return !freeTextKeys.contains(words.last ?? "")
    }

    /// A word that the app has never seen, in the letter case of `known`.
    static func unknown(like known: String) -> String {
        if known == known.uppercased() { return unknown.uppercased() }
        return known.first?.isUppercase == true ? unknown.capitalized : unknown
    }

    /// The request as it would be if the app had been given `known` and not the unknown word.
    static func restoring(_ known: String, in request: StubRequest) -> StubRequest {
        func restored(_ text: String) -> String {
            text.replacingOccurrences(of: unknown, with: known, options: .caseInsensitive)
        }
        var copy = request
        copy.url = restored(request.url)
        copy.headers = request.headers.mapValues(restored)
        if let text = String(exactly: request.body) { copy.body = Data(restored(text).utf8) }
        return copy
    }
}
