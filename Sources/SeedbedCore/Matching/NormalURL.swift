#if HAS_ENGINE
import Foundation

/// A URL in the one spelling that all equal URLs share. Every part is ASCII.
package struct NormalURL: Sendable {
    package struct Item: Sendable, Equatable {
        package let name: String
        package let value: String
    }

    /// `scheme://host`, with the port unless it is the default. Empty for a URL that starts with `/`.
    package private(set) var origin = ""
    /// Whether the origin was already normal and is known to be valid, as nearly all are.
    private(set) var hasPlainOrigin = false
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
        var text = text
        guard text.withUTF8({ parse($0, wildcards: wildcards) }) else { return nil }
    }

    // The loops use indices and pointers: apps under test are debug builds, where iterators cost far more.
    private mutating func parse(_ buffer: UnsafeBufferPointer<UInt8>, wildcards: Bool) -> Bool {
        guard let bytes = buffer.baseAddress, buffer.count > 0 else { return false }
        let count = buffer.count
        var index = 0
        if bytes[0] != 0x2F {
            while index < count && bytes[index] != 0x3A { index += 1 }
            guard index > 0, index + 2 < count, bytes[index + 1] == 0x2F, bytes[index + 2] == 0x2F else { return false }
            var isPlain = index == 5 && memcmp(bytes, "https", 5) == 0 || index == 4 && memcmp(bytes, "http", 4) == 0
            index += 3
            let hostStart = index
            var (colon, port) = (0, 0)
            while index < count {
                let byte = bytes[index]
                if byte == 0x2F || byte == 0x3F || byte == 0x23 { break }
                if byte == 0x3A && colon == 0 {
                    colon = index
                } else if byte &- 0x30 < 10 {
                    if colon > 0 && port < 100_000 { port = port * 10 + Int(byte - 0x30) }
                } else if colon > 0 || !(byte &- 0x61 < 26 || byte &- 0x2D < 2) {
                    isPlain = false
                }
                index += 1
            }
            // A port of four digits or more is no default one.
            if colon > 0 && (!(1000...65535).contains(port) || bytes[colon + 1] == 0x30) { isPlain = false }
            hasPlainOrigin = isPlain && (colon > 0 ? colon : index) > hostStart
            origin = String(decoding: UnsafeBufferPointer(start: bytes, count: index), as: UTF8.self)
            if !isPlain { origin = Self.normalized(origin: origin) }
        }
        let pathStart = index
        var isPlain = true
        while index < count {
            let byte = bytes[index]
            if byte == 0x3F || byte == 0x23 { break }
            if !((byte | 0x20) &- 0x61 < 26 || byte &- 0x2D < 13 || byte == 0x5F) { isPlain = false }
            index += 1
        }
        if index > pathStart {
            let raw = UnsafeBufferPointer(start: bytes + pathStart, count: index - pathStart)
            path =
                isPlain
                ? String(decoding: raw, as: UTF8.self)
                : Self.escape(raw, inQuery: false, wildcards: wildcards, parameters: wildcards)
        }
        while index < count && bytes[index] != 0x23 {
            index += 1
            let start = index
            var equals = -1
            while index < count && bytes[index] != 0x26 && bytes[index] != 0x23 {
                if equals < 0 && bytes[index] == 0x3D { equals = index }
                index += 1
            }
            guard index > start else { continue }
            let name = UnsafeBufferPointer(rebasing: buffer[start..<(equals < 0 ? index : equals)])
            let value = UnsafeBufferPointer(rebasing: buffer[(equals < 0 ? index : equals + 1)..<index])
            // Braces that are not all parameters, as in JSON, are literal in a query.
            let hasParameters = wildcards && Glob.hasOnlyParametersInBraces(value)
            query.append(
                Item(
                    name: Self.escape(name, inQuery: true, wildcards: wildcards, parameters: false),
                    value: Self.escape(value, inQuery: true, wildcards: wildcards, parameters: hasParameters)))
        }
        if query.count > 1 { query.sort { $0.name < $1.name } }
        return true
    }

    /// In a query every escape is decoded first. In a path an escaped delimiter differs from a bare one.
    private static func escape(_ raw: UnsafeBufferPointer<UInt8>, inQuery: Bool, wildcards: Bool, parameters: Bool)
        -> String
    {
        var output: [UInt8] = []
        output.reserveCapacity(raw.count)
        var index = 0
        while index < raw.count {
            var byte = raw[index]
            var isBare = true
            if byte == 0x25, index + 2 < raw.count, let high = raw[index + 1].hexValue,
                let low = raw[index + 2].hexValue
            {
                (byte, isBare) = (high << 4 | low, false)
                index += 2
            } else if inQuery && byte == 0x2B {
                byte = 0x20
            }
            let isKept =
                switch byte {
                case 0x2D, 0x2E, 0x5F, 0x7E: true
                case 0x2A: isBare && wildcards
                case 0x7B, 0x7D: isBare && parameters
                case 0x21, 0x24, 0x26...0x29, 0x2B, 0x2C, 0x2F, 0x3A, 0x3B, 0x3D, 0x40: isBare && !inQuery
                default: byte.isAlphanumeric
                }
            if isKept { output.append(byte) } else { output.appendEscaped(byte) }
            index += 1
        }
        return String(lossy: output)
    }

    private static let defaultPorts: [String: UInt16] = ["http": 80, "https": 443, "ws": 80, "wss": 443]

    private static func normalized(origin: String) -> String {
        let (scheme, rest) = origin.cut(at: ":")
        var (host, port) = split(authority: String(lossy: (rest ?? "").utf8.dropFirst(2)).pieces("@").last ?? "")
        host = String(lossy: percentDecoded(host)).lowercased()
        if host.utf8.contains(where: { $0 >= 0x80 }) {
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
        guard url.utf8.first != 0x2F else { return ("", url) }
        let rest = url.utf8.drop { $0 != 0x2F }.dropFirst(2).drop { $0 != 0x2F && $0 != 0x3F && $0 != 0x23 }
        return (String(lossy: url.utf8[..<rest.startIndex]), String(lossy: rest))
    }

    /// The host and the port, which may be empty. An IPv6 host keeps its brackets.
    package static func split(authority: String) -> (host: String, port: String) {
        let bytes = authority.utf8
        guard let colon = bytes.lastIndex(of: 0x3A), !bytes[colon...].contains(0x5D) else { return (authority, "") }
        return (String(lossy: bytes[..<colon]), String(lossy: bytes[colon...].dropFirst()))
    }
}
#endif
