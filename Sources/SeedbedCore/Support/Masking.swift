import Foundation

/// What a message shows in place of a credential.
package let maskText = "•••"

/// A URL or a route for a message: without its user, password and fragment, and with secret values masked.
package func masked(url: String) -> String {
    let (base, query) = url.cut(at: "#").before.cut(at: "?")
    var pieces = base.pieces("/")
    let authority = pieces.count > 2 && pieces[1].isEmpty ? 2 : 0
    if let at = pieces[authority].utf8.lastIndex(of: 0x40) {
        let method = authority == 0 && pieces[0].utf8.contains(0x20) ? pieces[0].cut(at: " ").before + " " : ""
        pieces[authority] = method + maskText + String(lossy: pieces[authority].utf8[at...])
    }
    let path = pieces.map { $0.utf8.contains(0x3B) ? $0.pieces(";").map(masked(item:)).joined(separator: ";") : $0 }
    let items = query.map { "?" + $0.pieces("&").map(masked(item:)).joined(separator: "&") }
    return shortened(path.joined(separator: "/") + (items ?? ""), to: 500)
}

/// The value of a header, query item or field for a message.
package func masked(_ value: String, named name: String) -> String {
    SecretNames.standard.contains(name) || holdsSecret(value) ? maskText : quoted(value)
}

private func masked(item: String) -> String {
    // A variable's name spells the item's "=" as %3D.
    let separator = item.utf8.contains(0x3D) ? item.range(of: "=") : item.range(of: "%3D", options: .caseInsensitive)
    guard let separator, item[separator.upperBound...] != "*" else { return item }
    let (name, value) = (String(item[..<separator.lowerBound]), String(item[separator.upperBound...]))
    let isSecret =
        SecretNames.standard.contains(String(lossy: percentDecoded(name)))
        || holdsSecret(String(lossy: percentDecoded(value)))
    return isSecret ? item[..<separator.upperBound] + maskText : item
}

/// Whether a value is itself a URL, a form or JSON with a credential inside.
private func holdsSecret(_ value: String) -> Bool {
    if value.hasBytes("://"), NormalURL.split(url: value).origin.hasBytes("@") { return true }
    return value.utf8.split(omittingEmptySubsequences: false) { $0 == 0x3D || $0 == 0x3A }.dropLast().contains {
        piece in
        let name = piece.split { !$0.isAlphanumeric && $0 != 0x5F && $0 != 0x2D }.last
        return name.map { SecretNames.standard.contains(String(lossy: $0)) } ?? false
    }
}
