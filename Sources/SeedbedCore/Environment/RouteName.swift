#if HAS_ENGINE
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

    let route: String

    package static func portable(_ route: String) -> String {
        portablePrefix + percentEncoded(route, marker: 0x5F, keeping: "")
    }

    /// `nil` for a variable that has nothing to do with Seedbed.
    static func form(of name: String) -> Form? {
        if name.hasPrefix(portablePrefix) { return .portable }
        if name.hasPrefix("https://") || name.hasPrefix("http://") { return .literal }
        guard name.utf8.contains(where: { $0 == 0x2F || $0 == 0x25 }) else { return nil }
        func url(in route: String) -> String.UTF8View { RequestPattern(route: route, source: .named("")).url.utf8 }
        func isURL(_ url: String.UTF8View) -> Bool {
            url.drop(while: \.isLetter).starts(with: "://".utf8) || url.first == 0x2F
        }
        let literal = url(in: name)
        if isURL(literal) { return .literal }
        if isURL(url(in: decode(name))) { return .encoded }
        // A garbled route must fail, not pass for some other program's variable.
        let decoded = decode(name).lowercased()
        if decoded.hasBytes("http:/") || decoded.hasBytes("https:/") { return .literal }
        let host = literal.prefix { $0.isAlphanumeric || $0 == 0x2E || $0 == 0x2D || $0 == 0x3A }
        return host.contains { $0 == 0x2E || $0 == 0x3A } && literal.dropFirst(host.count).first == 0x2F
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
                decode(portable: variable) ?? String(lossy: percentDecoded(variable.pieces("_").joined(separator: "%")))
            case .encoded: decode(variable)
            default: variable
            }
        let safe = masked(url: route)
        return safe.contains(maskText) ? safe : shortened(variable, to: 500)
    }

    /// `nil` for a bare `_`, or for bytes that are not UTF-8.
    private static func decode(portable name: String) -> String? {
        var (name, length) = (name, 0)
        let route = name.withUTF8 { bytes in
            String(unsafeUninitializedCapacity: bytes.count) { output in
                var index = portablePrefix.utf8.count
                while index < bytes.count {
                    output[length] = bytes[index]
                    if bytes[index] == 0x5F {
                        guard index + 2 < bytes.count, let high = bytes[index + 1].hexValue,
                            let low = bytes[index + 2].hexValue
                        else {
                            length = -1
                            return 0
                        }
                        (output[length], index) = (high << 4 | low, index + 2)
                    }
                    (length, index) = (length + 1, index + 1)
                }
                return length
            }
        }
        return route.utf8.count == length ? route : nil
    }

    /// Form encoders spell the space after the method as "+".
    private static func decode(_ name: String) -> String {
        let (method, url) = name.cut(at: "+")
        guard let url, method.utf8.allSatisfy(\.isLetter) else { return String(lossy: percentDecoded(name)) }
        return method + " " + String(lossy: percentDecoded(url))
    }
}
#endif
