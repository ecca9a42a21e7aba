#if HAS_ENGINE
/// What a message shows in place of a credential.
package let maskText = "•••"

/// A URL, a route or a path for a message: without its user, password and fragment, and with secret values masked.
package func masked(url: String) -> String {
    let (base, query) = url.cut(at: "#").before.cut(at: "?")
    var pieces = base.pieces("/")
    let authority = pieces.count > 2 && pieces[1].isEmpty ? 2 : 0
    if let at = pieces[authority].utf8.lastIndex(of: ASCII.at) {
        let (method, rest) = pieces[0].cut(at: " ")
        let start = authority == 0 && rest != nil ? method + " " : ""
        pieces[authority] = start + maskText + String(lossy: pieces[authority].utf8[at...])
    }
    let path = Array(pieces[(authority + 1)...])
    // Most segments are words, which no name can make a secret.
    for index in path.indices where path[index].utf8.count >= 8 && !path[index].utf8.allSatisfy(\.isLowercase) {
        let field = NamedField.segment(index, of: path, isWebhook: base.hasBytes("hooks"))
        if field.isSecret(String(lossy: percentDecoded(path[index]))) { pieces[authority + 1 + index] = maskText }
    }
    let shown = pieces.map { $0.pieces(";").map(masked(item:)).joined(separator: ";") }
    let items = query.map { "?" + $0.pieces("&").map(masked(item:)).joined(separator: "&") }
    return shortened(shown.joined(separator: "/") + (items ?? ""), to: 500)
}

/// The value of a header, query item or field for a message.
package func masked(_ value: String, named name: String) -> String {
    NamedField(name).masks(value) ? maskText : quoted(value)
}

/// A path segment, a parameter of one, or a query item.
private func masked(item: String) -> String {
    // A variable's name spells the item's "=" as %3D.
    guard item.utf8.contains(where: { $0 == ASCII.equals || $0 == ASCII.percent }),
        let separator = item.range(of: "=") ?? item.range(of: "%3D", options: .caseInsensitive)
    else { return ValueShape.isKnownKey(item) ? maskText : item }
    let (name, value) = (String(item[..<separator.lowerBound]), String(item[separator.upperBound...]))
    let field = NamedField(String(lossy: percentDecoded(name)))
    return value != "*" && field.masks(String(lossy: percentDecoded(value)))
        ? item[..<separator.upperBound] + maskText : item
}

extension NamedField {
    /// Whether a message hides a value, because a recording would take a secret out of it.
    ///
    /// - Parameter isRequest: Whether the app sent it. A doubtful value is then hidden too.
    package func masks(_ value: String, isRequest: Bool = true) -> Bool {
        guard name.equalsIgnoringCase("Cookie") || name.equalsIgnoringCase("Set-Cookie") else {
            return isSecret(value) || isRequest && isDoubtful(value) || Self.holdsSecret(value)
        }
        return Self.holdsSecret(value)
            || value.pieces(";").map { $0.cut(at: "=") }.contains { name, value in
                NamedField(value == nil ? "" : name.trimmed).isSecret(cookie: (value ?? name).trimmed)
            }
    }

    /// Whether the text is a URL, a form or a document with a secret inside.
    private static func holdsSecret(_ text: String) -> Bool {
        let authorities = text.components(separatedBy: "://").dropFirst().map { $0.prefix { !"/?#".contains($0) } }
        if text.hasBytes("PRIVATE KEY") || authorities.contains(where: { $0.contains("@") }) { return true }
        let bytes = percentDecoded(text)
        let words = bytes.split { !$0.isNameCharacter && $0 != ASCII.period }
        return words.indices.contains { index in
            let word = String(lossy: words[index])
            if ValueShape.isKnownKey(word) || ValueShape.isKnownKey(String(word.dropLast())) { return true }
            let next = words.dropFirst(index + 1).first.map { String(lossy: $0) } ?? ""
            if word.equalsIgnoringCase("Bearer"), index == 0 || ValueShape(next) == .generated { return !next.isEmpty }
            let mark = bytes[words[index].endIndex...].first { !$0.isOne(of: "\"'\\] ") }
            guard mark?.isOne(of: "=:>") == true else { return false }
            // A password need not be a word, and a credential may be an object.
            let field = NamedField(word)
            return field.sensitivity >= .credential || field.isSecret(next)
        }
    }
}
#endif
