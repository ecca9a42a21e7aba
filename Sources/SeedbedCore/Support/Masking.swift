#if HAS_ENGINE
import Foundation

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
    let path = pieces.map { $0.pieces(";").map(masked(item:)).joined(separator: ";") }
    let items = query.map { "?" + $0.pieces("&").map(masked(item:)).joined(separator: "&") }
    return shortened(path.joined(separator: "/") + (items ?? ""), to: 500)
}

/// The value of a header, query item or field for a message.
package func masked(_ value: String, named name: String) -> String {
    isMasked(name: name) || holdsSecret(value) ? maskText : quoted(value)
}

/// Whether a message hides the value of this name. Hiding too much costs little here, so sessions' names count too.
func isMasked(name: String) -> Bool {
    let lowered = name.lowercased()
    return SecretNames.standard.contains(name) || lowered == "sid" || lowered.hasSuffix("session")
        || lowered.hasSuffix("sessid") || NamedField(name).sensitivity >= .credential
}

/// A path segment, a parameter of one, or a query item.
private func masked(item: String) -> String {
    // A variable's name spells the item's "=" as %3D.
    guard item.utf8.contains(where: { $0 == ASCII.equals || $0 == ASCII.percent }),
        let separator = item.range(of: "=") ?? item.range(of: "%3D", options: .caseInsensitive)
    else {
        return holdsJWT(item) ? maskText : item
    }
    let (name, value) = (String(item[..<separator.lowerBound]), String(item[separator.upperBound...]))
    let isSecret =
        isMasked(name: String(lossy: percentDecoded(name))) || holdsSecret(String(lossy: percentDecoded(value)))
    return isSecret && value != "*" ? item[..<separator.upperBound] + maskText : item
}

/// Whether a value is a token by its shape, or is itself a URL, a form or JSON with a credential inside.
private func holdsSecret(_ value: String) -> Bool {
    if holdsJWT(value) || value.prefix(7).lowercased() == "bearer " { return true }
    let authorities = value.components(separatedBy: "://").dropFirst().map { $0.prefix { !"/?#".contains($0) } }
    if authorities.contains(where: { $0.contains("@") }) { return true }
    let beforeSeparators = value.utf8.split(omittingEmptySubsequences: false) {
        $0 == ASCII.equals || $0 == ASCII.colon
    }
    return beforeSeparators.dropLast().contains { piece in
        let name = piece.split { !$0.isNameCharacter }.last
        return name.map { isMasked(name: String(lossy: $0)) } ?? false
    }
}

/// A JWT's second part is a JSON object in base64, after a dot.
private func holdsJWT(_ text: String) -> Bool { text.hasBytes(".eyJ") }
#endif
