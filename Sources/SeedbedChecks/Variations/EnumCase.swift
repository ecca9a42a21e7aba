import SeedbedEngine

/// Tells strings that look like an enum's case from ids, URLs, times and prose.
enum EnumCase {
    /// No API has it, and it is spelled the same in a URL, a header and JSON.
    private static let unknown = "unheardof"

    /// A key that ends in one of these holds what a person wrote or what names one thing, even where that is one word.
    private static let freeTextKeys = wordSet(
        """
        name names username nickname login acct title subtitle headline subject text content body message description note
        notes comment bio caption excerpt query keyword keywords tag tags word search prompt question arguments city street
        address company email host hostname domain server url uri href link website path file filename folder branch
        shortcode blurhash
        """)
    /// Under these, a word with a capital is prose or a name, and any other may well be a case.
    private static let doubtfulKeys = wordSet(
        "summary label code value key input output answer location user author owner")
    private static let personKeys = wordSet("user author owner")

    static func isLikely(_ text: String, under key: String) -> Bool {
        guard isOneWord(text), !["true", "false", "null"].contains(text.lowercased()), !Placeholder.occurs(in: text)
        else { return false }
        // More digits make it an id, such as `SHOP-1042`, and not a size or a version, as in `720p` and `oauth2`.
        guard text.utf8.count(where: \.isDigit) <= 3 else { return false }
        let (field, name) = (NamedField(key), FieldName(key))
        guard field.role != .identifier, field.sensitivity < .unlessPlain, !personKeys.contains(name.joined) else {
            return false
        }
        let isCapitalized = text.first?.isUppercase == true && text != text.uppercased()
        let last = name.words.last ?? ""
        return !freeTextKeys.contains(last) && !(isCapitalized && doubtfulKeys.contains(last))
    }

    /// Whether it is short, has a letter, has no space or slash, and is neither a time nor generated.
    static func isOneWord(_ text: String) -> Bool {
        let bytes = text.utf8
        return (2...40).contains(bytes.count) && bytes.first?.isAlphanumeric == true
            && bytes.contains(where: \.isLetter)
            && bytes.allSatisfy { $0.isNameCharacter || $0.isOne(of: ".:") }
            && [.word, .keyword, .mixed].contains(ValueShape(text))
    }

    /// A word that the app has never seen, in the letter case of `known`.
    static func unknown(like known: String) -> String {
        if known == known.uppercased() { return unknown.uppercased() }
        return known.first?.isUppercase == true ? unknown.capitalized : unknown
    }

    /// The request as it would be if the app had been given `known`, or `nil` if it does not hold the unknown word.
    static func restoring(_ known: String, in request: StubRequest) -> StubRequest? {
        func restored(_ text: String) -> String {
            text.replacingOccurrences(of: unknown, with: known, options: .caseInsensitive)
        }
        var copy = request
        copy.url = restored(request.url)
        copy.headers = request.headers.mapValues(restored)
        if let text = String(exactly: request.body) { copy.body = Data(restored(text).utf8) }
        return (copy.url, copy.headers, copy.body) == (request.url, request.headers, request.body) ? nil : copy
    }
}
