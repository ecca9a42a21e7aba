import Foundation

/// The name of a variable that stands for a route.
package struct RouteName {
    enum Form {
        case literal
        case encoded
        case portable
        /// A host and a path, which is a route whose scheme was forgotten.
        case schemeless
    }

    package static let portablePrefix = "SEEDBED_URL_"

    let variable: String
    let form: Form
    let route: String

    package static func portable(_ route: String) -> String {
        portablePrefix + percentEncoded(route, marker: 0x5F, keeping: "")
    }

    /// `nil` for a variable that has nothing to do with Seedbed.
    static func form(of name: String) -> Form? {
        if name.utf8.starts(with: portablePrefix.utf8) { return .portable }
        guard name.utf8.contains(where: { $0 == 0x2F || $0 == 0x25 }) else { return nil }
        func url(in route: String) -> String.UTF8View { RequestPattern(route: route, source: .named("")).url.utf8 }
        func isURL(_ url: String.UTF8View) -> Bool {
            url.drop(while: \.isLetter).starts(with: "://".utf8) || url.first == 0x2F
        }
        let literal = url(in: name)
        if isURL(literal) { return .literal }
        if isURL(url(in: decode(name))) { return .encoded }
        let host = literal.prefix { $0.isAlphanumeric || $0 == 0x2E || $0 == 0x2D || $0 == 0x3A }
        return host.contains { $0 == 0x2E || $0 == 0x3A } && literal.dropFirst(host.count).first == 0x2F
            ? .schemeless : nil
    }

    init(_ variable: String, form: Form) throws {
        self.variable = variable
        self.form = form
        switch form {
        case .encoded:
            route = Self.decode(variable)
        case .portable:
            let escaped = String(lossy: variable.utf8.dropFirst(Self.portablePrefix.utf8.count))
            let bytes = percentDecoded(escaped, marker: 0x5F)
            route = String(lossy: bytes)
            // Each escape shrinks by two bytes, so a bare "_" shows in the lengths.
            guard escaped.utf8.count - bytes.count == 2 * escaped.utf8.count(where: { $0 == 0x5F }),
                route.utf8.count == bytes.count
            else {
                throw SeedbedError.invalid("the name is damaged; write each UTF-8 byte outside A-Z, a-z and 0-9 as _XX")
            }
        case .literal, .schemeless:
            let (base, query) = variable.cut(at: "?")
            let items = query?.pieces("&").map { item in
                item.range(of: "%3D", options: .caseInsensitive).map { item.replacingCharacters(in: $0, with: "=") }
                    ?? item
            }
            route = base + (items.map { "?" + $0.joined(separator: "&") } ?? "")
        }
    }

    /// The variable's name for a message. If the route holds a credential, it is the masked route.
    static func shown(_ variable: String) -> String {
        let route =
            switch form(of: variable) {
            case .portable:
                String(lossy: percentDecoded(String(variable.dropFirst(portablePrefix.count)), marker: 0x5F))
            case .encoded: decode(variable)
            default: variable
            }
        let safe = masked(url: route)
        return safe.contains(maskText) ? safe : shortened(variable, to: 500)
    }

    /// Form encoders spell the space after the method as "+".
    private static func decode(_ name: String) -> String {
        let (method, url) = name.cut(at: "+")
        guard let url, method.utf8.allSatisfy(\.isLetter) else { return String(lossy: percentDecoded(name)) }
        return method + " " + String(lossy: percentDecoded(url))
    }
}
