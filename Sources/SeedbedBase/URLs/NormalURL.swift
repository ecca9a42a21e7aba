#if HAS_ENGINE
/// A URL in the one spelling that all equal URLs share. Every part is ASCII.
package struct NormalURL: Sendable {
    package struct Item: Sendable, Equatable {
        package let name: String
        package let value: String
    }

    /// `scheme://host`, with the port unless it is the default. Empty for a URL that starts with `/`.
    package private(set) var origin = ""
    /// Whether the origin was already normal and is known to be valid, as nearly all are.
    package private(set) var hasPlainOrigin = false
    package private(set) var path = "/"
    /// Sorted by name. Items of one name keep their order.
    package private(set) var query: [Item] = []

    /// The path and query, as the key of an exact look-up.
    package var target: String {
        query.isEmpty ? path : path + "?" + query.map { $0.name + "=" + $0.value }.joined(separator: "&")
    }

    package var segments: [String] {
        var segments = path.pieces("/")
        segments.removeFirst()
        return segments
    }

    /// Gives `nil` unless `text` starts with `scheme://` or `/`.
    ///
    /// With `wildcards`, a bare `*`, `{` or `}` stays bare. Otherwise it is escaped, as a pattern's literal one is.
    package init?(_ text: String, wildcards: Bool = false) {
        // These loops index an array: in a debug build, which an app under test usually is, the collection algorithms
        // would add a fifth to a request.
        let bytes = Array(text.utf8)
        guard !bytes.isEmpty else { return nil }
        var index = 0
        if bytes[0] != ASCII.slash {
            guard let end = readOrigin(bytes) else { return nil }
            index = end
        }
        let pathStart = index
        while index < bytes.count && bytes[index] != ASCII.questionMark && bytes[index] != ASCII.hash { index += 1 }
        if index > pathStart {
            path = Self.escape(bytes, pathStart..<index, inQuery: false, wildcards: wildcards, parameters: wildcards)
        }
        while index < bytes.count && bytes[index] != ASCII.hash {
            index += 1
            let start = index
            var equals: Int?
            while index < bytes.count && bytes[index] != ASCII.ampersand && bytes[index] != ASCII.hash {
                if equals == nil && bytes[index] == ASCII.equals { equals = index }
                index += 1
            }
            guard index > start else { continue }
            let name = start..<(equals ?? index)
            let value = min(name.upperBound + 1, index)..<index
            // Braces that are not all parameters, as in JSON, are literal in a query.
            let hasParameters = wildcards && Glob.hasOnlyParametersInBraces(bytes[value])
            query.append(
                Item(
                    name: Self.escape(bytes, name, inQuery: true, wildcards: wildcards, parameters: false),
                    value: Self.escape(bytes, value, inQuery: true, wildcards: wildcards, parameters: hasParameters)))
        }
        if query.count > 1 { query.sort { $0.name < $1.name } }
    }

    /// Reads `scheme://authority`, and returns where it ends.
    private mutating func readOrigin(_ bytes: [UInt8]) -> Int? {
        var index = 0
        while index < bytes.count && bytes[index] != ASCII.colon { index += 1 }
        guard index > 0, index + 2 < bytes.count, bytes[index + 1] == ASCII.slash, bytes[index + 2] == ASCII.slash
        else {
            return nil
        }
        index += 3
        let hostStart = index
        while index < bytes.count && bytes[index].isPlainInHost { index += 1 }
        let hostEnd = index
        while index < bytes.count && !bytes[index].endsAuthority { index += 1 }
        origin = String(lossy: bytes[..<index])
        hasPlainOrigin =
            hostEnd > hostStart && (origin.hasPrefix("https://") || origin.hasPrefix("http://"))
            && (hostEnd == index || Self.isPlainPort(bytes[hostEnd..<index]))
        if !hasPlainOrigin { origin = Self.normalized(origin: origin) }
        return index
    }

    /// Whether the text is a colon and a port of four digits or more, which is no scheme's default.
    private static func isPlainPort(_ text: ArraySlice<UInt8>) -> Bool {
        let digits = String(lossy: text.dropFirst())
        guard text.first == ASCII.colon, let port = UInt16(digits) else { return false }
        return port >= 1000 && String(port) == digits
    }

    /// In a query every escape is decoded first. In a path an escaped delimiter differs from a bare one.
    private static func escape(_ bytes: [UInt8], _ range: Range<Int>, inQuery: Bool, wildcards: Bool, parameters: Bool)
        -> String
    {
        var index = range.lowerBound
        while index < range.upperBound && (bytes[index].isUnreserved || bytes[index] == ASCII.slash && !inQuery) {
            index += 1
        }
        guard index < range.upperBound else { return String(lossy: bytes[range]) }
        var output = Array(bytes[range.lowerBound..<index])
        output.reserveCapacity(range.count)
        while index < range.upperBound {
            let escaped = bytes[index] == ASCII.percent ? bytes.escapedByte(after: index, end: range.upperBound) : nil
            let isBare = escaped == nil
            let byte = escaped ?? (inQuery && bytes[index] == ASCII.plus ? ASCII.space : bytes[index])
            let isKept =
                switch byte {
                case ASCII.asterisk: isBare && wildcards
                case ASCII.openBrace, ASCII.closeBrace: isBare && parameters
                default: byte.isUnreserved || isBare && !inQuery && byte.isOne(of: "/!$&'()+,:;=@")
                }
            if isKept { output.append(byte) } else { output.appendEscaped(byte) }
            index += isBare ? 1 : 3
        }
        return String(lossy: output)
    }

    private static let defaultPorts: [String: UInt16] = ["http": 80, "https": 443, "ws": 80, "wss": 443]

    private static func normalized(origin: String) -> String {
        let (scheme, rest) = origin.cut(at: ":")
        var (host, port) = split(authority: String(lossy: (rest ?? "").utf8.dropFirst(2)).pieces("@").last ?? "")
        host = String(lossy: percentDecoded(host)).lowercased()
        if host.utf8.contains(where: { !$0.isASCII }) {
            // Foundation spells a request's international host in Punycode, so a stub's must be spelled alike.
            let prefix = host.hasPrefix("*.") ? "*." : ""
            let encoded = URL(string: "http://" + host.dropFirst(prefix.count))?.absoluteString.dropFirst(7)
            host = encoded.map { prefix + $0 } ?? percentEncoded(host)
        }
        let lowered = scheme.lowercased()
        if let number = UInt16(port) {
            port = number == defaultPorts[lowered] ? "" : String(number)
        }
        return "\(lowered)://\(host)" + (port.isEmpty ? "" : ":\(port)")
    }

    package var host: String { Self.split(authority: origin.pieces("/").last ?? "").host }

    /// Whether the URL is on a host that a user named, with a port or without.
    package func isOn(host named: String) -> Bool {
        guard let other = NormalURL(named.contains("://") ? named : origin.cut(at: ":").before + "://" + named) else {
            return false
        }
        return origin == other.origin || host == other.host && Self.split(authority: named).port.isEmpty
    }

    /// A URL's scheme and authority as they are written, and all that follows.
    package static func split(url: String) -> (origin: String, rest: String) {
        guard url.utf8.first != ASCII.slash else { return ("", url) }
        let rest = url.utf8.drop { $0 != ASCII.slash }.dropFirst(2).drop { !$0.endsAuthority }
        return (String(lossy: url.utf8[..<rest.startIndex]), String(lossy: rest))
    }

    /// The host and the port, which may be empty. An IPv6 host keeps its brackets.
    package static func split(authority: String) -> (host: String, port: String) {
        let bytes = authority.utf8
        guard let colon = bytes.lastIndex(of: ASCII.colon), !bytes[colon...].contains(ASCII.closeBracket) else {
            return (authority, "")
        }
        return (String(lossy: bytes[..<colon]), String(lossy: bytes[colon...].dropFirst()))
    }
}

extension UInt8 {
    /// RFC 3986, section 2.3.
    fileprivate var isUnreserved: Bool {
        isAlphanumeric || self == ASCII.hyphen || self == ASCII.period || self == ASCII.underscore
            || self == ASCII.tilde
    }

    fileprivate var isPlainInHost: Bool { isLowercase || isDigit || self == ASCII.period || self == ASCII.hyphen }
    fileprivate var endsAuthority: Bool { self == ASCII.slash || self == ASCII.questionMark || self == ASCII.hash }
}
#endif
