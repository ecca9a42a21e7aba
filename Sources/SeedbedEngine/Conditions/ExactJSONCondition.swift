#if HAS_ENGINE
/// Requires a body that contains some JSON, and has no further key at any depth.
struct ExactJSONCondition {
    var contained: JSONCondition
}

extension ExactJSONCondition: Condition {
    static let key = "exactJSON"

    init(from reader: StubReader) throws { contained = try JSONCondition(from: reader) }

    var written: JSON { contained.written }
    /// It outranks a condition that takes further keys.
    var count: Int { 2 }

    func validate() throws { try contained.validate() }

    func adding(_ other: Self) throws -> Self {
        guard self == other else { throw SeedbedError.invalid("a body cannot be exactly two JSON values; keep one") }
        return self
    }

    func describe(in outline: inout RequestOutline) { contained.describe(in: &outline) }

    func holds(for request: ParsedRequest) -> Bool {
        contained.holds(for: request) && Self.furtherKeys(in: request.json, than: contained.json, at: "$").isEmpty
    }

    func differences(from request: ParsedRequest) -> [Difference] {
        contained.differences(from: request)
            + Self.furtherKeys(in: request.json, than: contained.json, at: "$").map { path in
                Difference { "json \(shortened(path)): the request has this key, \($0) takes no further keys" }
            }
    }

    var fingerprints: [Int] { contained.fingerprints }

    static func fingerprints(of request: ParsedRequest) -> [Int] { JSONCondition.fingerprints(of: request) }

    /// The paths of the keys that `wanted` does not name. A wildcard takes a whole value.
    private static func furtherKeys(in actual: JSON?, than wanted: JSON, at path: String) -> [String] {
        guard wanted.wildcard == nil else { return [] }
        if let members = wanted.members {
            let named = Dictionary(members.map { ($0.key, $0.value) }) { _, last in last }
            let elements = (actual?.elements ?? []).enumerated().map { JSON.Member("[\($0)]", $1) }
            return (actual?.members ?? elements).flatMap { member in
                let place = elements.isEmpty ? JSON.path(path, key: member.key) : path + member.key
                return named[member.key].map { furtherKeys(in: member.value, than: $0, at: place) } ?? [place]
            }
        }
        return zip(actual?.elements ?? [], wanted.elements ?? []).enumerated().flatMap { index, pair in
            furtherKeys(in: pair.0, than: pair.1, at: "\(path)[\(index)]")
        }
    }
}
#endif
