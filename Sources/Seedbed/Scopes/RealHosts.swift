#if HAS_ENGINE
import SeedbedEngine

/// The hosts that requests of no scope may reach, such as `localhost:8080, *.example.com`.
package struct RealHosts {
    static let variable = Setting.realHosts

    /// A host with no port stands for all of its ports.
    private let entries: [(host: String, port: Int?)]

    /// Reads a list with commas or spaces between its entries. An entry may also be a URL.
    package init(_ list: String) {
        entries = list.lowercased().split { $0 == "," || $0.isWhitespace }.map { entry in
            let authority = (entry.components(separatedBy: "://").last ?? "").cut(at: "/").before
            guard let colon = authority.lastIndex(of: ":"), let port = Int(authority[colon...].dropFirst()),
                authority.hasPrefix("[") || authority.firstIndex(of: ":") == colon
            else { return (Self.withoutBrackets(authority), nil) }
            return (Self.withoutBrackets(String(authority[..<colon])), port)
        }
    }

    package func contains(_ url: URL) -> Bool {
        guard let host = url.host.map({ Self.withoutBrackets($0.lowercased()) }) else { return false }
        let port = url.port ?? (["https", "wss"].contains(url.scheme?.lowercased()) ? 443 : 80)
        return entries.contains { entry in
            let isSubdomain = entry.host.hasPrefix("*.") && host.hasSuffix(entry.host.dropFirst())
            return (entry.host == host || isSubdomain) && (entry.port ?? port) == port
        }
    }

    /// An IPv6 address stands in brackets in a URL.
    private static func withoutBrackets(_ host: String) -> String { host.filter { $0 != "[" && $0 != "]" } }
}
#endif
