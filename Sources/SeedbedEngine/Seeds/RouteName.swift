#if HAS_ENGINE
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

    let route: String

    package static func portable(_ route: String) -> String {
        portablePrefix + percentEncoded(route, marker: ASCII.underscore, keeping: "")
    }

    /// `nil` for a variable that has nothing to do with Seedbed.
    static func form(of name: String) -> Form? {
        if name.hasPrefix(portablePrefix) { return .portable }
        if name.hasPrefix("https://") || name.hasPrefix("http://") { return .literal }
        guard name.utf8.contains(where: { $0 == ASCII.slash || $0 == ASCII.percent }) else { return nil }
        func url(in route: String) -> String.UTF8View { RequestPattern(route: route, source: .named("")).url.utf8 }
        func isURL(_ url: String.UTF8View) -> Bool {
            url.drop(while: \.isLetter).starts(with: "://".utf8) || url.first == ASCII.slash
        }
        let literal = url(in: name)
        if isURL(literal) { return .literal }
        if isURL(url(in: decode(name))) { return .encoded }
        // A garbled route must fail, not pass for some other program's variable.
        let decoded = decode(name).lowercased()
        if decoded.hasBytes("http:/") || decoded.hasBytes("https:/") { return .literal }
        let host = literal.prefix { $0.isAlphanumeric || $0 == ASCII.period || $0 == ASCII.hyphen || $0 == ASCII.colon }
        return host.contains { $0 == ASCII.period || $0 == ASCII.colon }
            && literal.dropFirst(host.count).first == ASCII.slash
            ? .schemeless : nil
    }

    init(_ variable: String, form: Form) throws {
        switch form {
        case .encoded:
            route = Self.decode(variable)
        case .portable:
            guard let route = Self.decode(portable: variable) else {
                throw SeedbedError.invalid("the name is damaged; write each UTF-8 byte outside A-Z, a-z and 0-9 as _XX")
            }
            self.route = route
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
                decode(portable: variable) ?? String(lossy: percentDecoded(variable, marker: ASCII.underscore))
            case .encoded: decode(variable)
            default: variable
            }
        let safe = masked(url: route)
        return safe.contains(maskText) ? safe : shortened(variable, to: 500)
    }

    /// `nil` for a bare `_`, or for bytes that are not UTF-8.
    private static func decode(portable name: String) -> String? {
        let escaped = String(lossy: name.utf8.dropFirst(portablePrefix.utf8.count))
        let route = String(lossy: percentDecoded(escaped, marker: ASCII.underscore))
        // Each escape takes two bytes less once decoded. A bare "_" does not, and an invalid byte becomes three.
        let escapeCount = escaped.utf8.count { $0 == ASCII.underscore }
        return route.utf8.count == escaped.utf8.count - 2 * escapeCount ? route : nil
    }

    /// Form encoders spell the space after the method as "+".
    private static func decode(_ name: String) -> String {
        let (method, url) = name.cut(at: "+")
        guard let url, method.utf8.allSatisfy(\.isLetter) else { return String(lossy: percentDecoded(name)) }
        return method + " " + String(lossy: percentDecoded(url))
    }
}
#endif
