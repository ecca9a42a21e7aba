#if HAS_ENGINE
extension RequestBuilder {
    /// Requires that the request's `Accept` header ranks one media type above each of `others`.
    ///
    /// ```swift
    /// Stub.get("/report").matching(preferring: "text/csv", over: ["application/json"])
    /// ```
    public func matching(preferring type: String, over others: [String]) -> Self {
        requiring(PreferenceCondition(types: [type] + others))
    }
}

struct PreferenceCondition {
    /// The preferred media type, then those that it must beat.
    let types: [String]
}

extension PreferenceCondition: Condition {
    static let key = "prefers"
    static let readsBody = false

    init(from reader: StubReader) throws { types = try reader.names() }

    var written: JSON { .array(types.map(JSON.string)) }

    func validate() throws {
        guard types.isEmpty || !types.allSatisfy({ $0.hasBytes("/") }) else { return }
        throw SeedbedError.invalid(#"a preference is a list of media types, as in ["text/csv", "application/json"]"#)
    }

    func adding(_ other: Self) throws -> Self {
        guard types.first == other.types.first else {
            throw SeedbedError.invalid("only one media type can be preferred")
        }
        return Self(types: types + other.types.dropFirst())
    }

    func describe(in outline: inout RequestOutline) {
        if types.count > 1 { outline.headers.append(RequestPattern.Field("Accept", "\(types[0]), */*;q=0.1")) }
    }

    func differences(from request: ParsedRequest) -> [Difference] {
        let accept = request.request.header("Accept")
        let ranks = types.map { Self.rank(of: $0, in: accept ?? "") }
        guard let rival = ranks.indices.dropFirst().first(where: { ranks[$0] >= ranks[0] }) else { return [] }
        return [Difference("header Accept", has: accept.map { quoted($0) }, wants: "\(types[0]) above \(types[rival])")]
    }

    /// RFC 9110, section 12.5.1: the narrowest range that takes the type gives its quality. The earlier one breaks a tie.
    private static func rank(of type: String, in accept: String) -> (quality: Double, narrowness: Int, earliness: Int) {
        let parts = { (text: String) in text.lowercased().pieces(";").map(\.trimmed) }
        let own = parts(type)
        var best = (quality: 0.0, narrowness: -1, earliness: 0)
        for (index, range) in accept.pieces(",").enumerated() {
            let given = parts(range)
            guard let level = ["*/*", own[0].cut(at: "/").before + "/*", own[0]].firstIndex(of: given[0]) else {
                continue
            }
            let narrowness = level + given.dropFirst().count(where: own.contains)
            let quality = MediaType.parameter("q", in: range).flatMap { Double($0) } ?? 1
            if narrowness > best.narrowness { best = (quality, narrowness, -index) }
        }
        return best.quality > 0 ? best : (0, 0, 0)
    }
}
#endif
