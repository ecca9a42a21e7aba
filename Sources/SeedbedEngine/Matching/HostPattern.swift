#if HAS_ENGINE
/// An origin whose host has wildcards. A leading `*.` stands for any subdomain, and any other `*`, or a `{name}`,
/// for text within one label.
final class HostPattern: Sendable {
    /// `scheme://`.
    private let start: String
    /// The labels after the last wildcard, with a dot before them and the port after them.
    private let end: String
    /// The labels before those, without a leading `*`.
    private let labels: [String]
    let coversSubdomains: Bool

    /// `nil` unless the host ends in a label without a wildcard.
    init?(origin: String) {
        let (scheme, rest) = origin.cut(at: ":")
        let all = Self.starred(String((rest ?? "").dropFirst(2))).pieces(".")
        guard let last = all.lastIndex(where: { $0.contains("*") }), last < all.count - 1, !all[last + 1].isEmpty else {
            return nil
        }
        start = scheme + "://"
        end = "." + all[(last + 1)...].joined(separator: ".")
        coversSubdomains = origin.hasPrefix(start + "*.")
        labels = Array(all[...last].dropFirst(coversSubdomains ? 1 : 0))
    }

    /// The host with `*` for each `{name}`.
    static func starred(_ host: String) -> String {
        host.hasBytes("{")
            ? host.replacingOccurrences(of: #"(\{[\w-]+\})+"#, with: "*", options: .regularExpression) : host
    }

    /// The widest pattern with the same literal end, under which a `RouteIndex` files this one.
    var widest: String { start + "*" + end }

    func matches(_ origin: String) -> Bool {
        guard origin.hasPrefix(start), origin.hasSuffix(end), origin.count > start.count + end.count else {
            return false
        }
        let actual = String(origin.dropFirst(start.count).dropLast(end.count)).pieces(".")
        guard coversSubdomains ? actual.count > labels.count : actual.count == labels.count else { return false }
        return zip(labels, actual.suffix(labels.count)).allSatisfy { TextGlob($0).matches($1) }
    }
}
#endif
