#if HAS_ENGINE
extension RequestBuilder {
    /// Requires a header, with `value` if one is given.
    ///
    /// For `Cookie`, the request may carry further cookies. If a name is given several values, each must be in the
    /// header's comma-separated list.
    ///
    /// ```swift
    /// Stub.get("/me").matching(header: "Accept-Language", "de").matching(header: "Authorization")
    /// ```
    public func matching(header name: String, _ value: String? = nil) -> Self {
        requiring(HeaderCondition(fields: [RequestPattern.Field(name, value)]))
    }

    /// Requires a header of a certain form, or that there is none.
    ///
    /// ```swift
    /// Stub.get("/me").matching(header: "Authorization", .absent).status(401)
    /// ```
    public func matching(header name: String, _ condition: ValueCondition) -> Self {
        requiring(HeaderCondition(fields: [RequestPattern.Field(name, condition)]))
    }

    /// Requires several headers. A value is text, a number or a `ValueCondition`.
    @_disfavoredOverload
    public func matching(headers: [String: Any]) -> Self {
        requiring(try HeaderCondition(fields: .init(literal: headers)))
    }

    /// Requires that several headers meet these conditions.
    public func matching(headers: [String: ValueCondition]) -> Self { matching(headers: headers as [String: Any]) }
}

extension RequestPattern.Conditions {
    private static let upgrade = RequestPattern.Field(Header.upgrade.name, Header.upgrade.value)

    /// Whether only a WebSocket's handshake meets them.
    var requiresSocket: Bool {
        get { self[HeaderCondition.self]?.fields.contains(Self.upgrade) ?? false }
        set {
            let others = self[HeaderCondition.self]?.fields.filter { $0 != Self.upgrade } ?? []
            self.set(HeaderCondition(fields: others + (newValue ? [Self.upgrade] : [])))
        }
    }
}

struct HeaderCondition {
    let fields: [RequestPattern.Field]
}

extension HeaderCondition: Condition {
    static let key = "headers"
    static let readsBody = false

    init(from reader: StubReader) throws { fields = try reader.values(allowingAny: true) }

    var written: JSON { fields.json }
    var count: Int { fields.count }

    func validate() throws {
        for field in fields { try Header(field.name, field.value ?? "").validate() }
        try fields.requireNoContradiction(noun: "header") { $0.lowercased() }
    }

    func adding(_ other: Self) -> Self { Self(fields: fields + other.fields) }

    func describe(in outline: inout RequestOutline) { outline.headers += fields }

    func holds(for request: ParsedRequest) -> Bool {
        fields.allSatisfy { accepts(request.request.header($0.name), for: $0, in: request.trial) }
    }

    func differences(from request: ParsedRequest) -> [Difference] {
        fields.compactMap { field in
            let actual = request.request.header(field.name)
            guard !accepts(actual, for: field, in: request.trial) else { return nil }
            return Difference(
                "header \(field.name)", has: actual.map { masked($0, named: field.name) },
                wants: field.condition.wanted(named: field.name), field: field.name)
        }
    }

    private func accepts(_ actual: String?, for field: RequestPattern.Field, in trial: RegexTrial) -> Bool {
        if field.condition.accepts(actual, in: trial) { return true }
        guard let actual, let separator = separator(for: field) else { return false }
        let parts = actual.pieces(separator).map(\.trimmed)
        guard let value = field.value else { return parts.contains { field.condition.accepts($0, in: trial) } }
        return Set(value.pieces(separator).map(\.trimmed)).isSubset(of: parts)
    }

    /// What divides the header, if the field is about only a part of it.
    private func separator(for field: RequestPattern.Field) -> Unicode.Scalar? {
        if field.condition.isRegex { return nil }
        // Cookies have no fixed order, and a session sends all that it has.
        if field.name.equalsIgnoringCase("Cookie") { return ";" }
        let hasOtherValue = fields.contains {
            $0.name.equalsIgnoringCase(field.name) && $0.condition != field.condition && $0.condition != .any
        }
        return hasOtherValue ? "," : nil
    }

    var fingerprints: [Int] {
        fields.filter { $0.value != nil && separator(for: $0) == nil }
            .map { fingerprint($0.name.lowercased(), $0.value ?? "") }
    }

    static func fingerprints(of request: ParsedRequest) -> [Int] {
        request.request.headers.map { fingerprint($0.key.lowercased(), $0.value) }
    }
}
#endif
