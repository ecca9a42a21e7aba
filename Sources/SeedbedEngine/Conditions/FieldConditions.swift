#if HAS_ENGINE
extension RequestBuilder {
    /// Requires these query items, among any others. A value is text, a number, a `ValueCondition` or a list of them.
    ///
    /// ```swift
    /// Stub.get("/posts").matching(query: ["page": 2, "draft": ValueCondition.absent])
    /// ```
    @_disfavoredOverload
    public func matching(query items: [String: Any]) -> Self {
        requiring(try QueryCondition(fields: .init(literal: items)))
    }

    /// Requires that query items meet these conditions, and takes any others.
    public func matching(query items: [String: ValueCondition]) -> Self { matching(query: items as [String: Any]) }

    /// Requires a query item, with `value` if one is given, among any others.
    public func matching(query name: String, _ value: String? = nil) -> Self {
        requiring(QueryCondition(fields: [RequestPattern.Field(name, value)]))
    }
}

extension Stubs {
    /// The same stubs and collections, each taking further query items than it names. Of stubs that match, the one
    /// that names more of a request's items wins.
    public func allowingExtraQuery() -> Stubs {
        var copy = self
        copy.all = all.map { $0.requiring(QueryCondition(fields: [])) }
        for index in collections.indices { copy.collections[index].allowsExtraQuery = true }
        return copy
    }
}

extension RequestBuilder {
    /// Requires a field in a URL-encoded or multipart body, with `value` if one is given.
    ///
    /// ```swift
    /// Stub.post("/token").matching(form: "grant_type", "refresh_token")
    /// ```
    public func matching(form name: String, _ value: String? = nil) -> Self {
        requiring(FormCondition(fields: [RequestPattern.Field(name, value)]))
    }

    /// Requires a field of a certain form in a URL-encoded or multipart body, or that there is none.
    ///
    /// ```swift
    /// Stub.post("/signup").matching(form: "email", .glob("*@example.com"))
    /// ```
    public func matching(form name: String, _ condition: ValueCondition) -> Self {
        requiring(FormCondition(fields: [RequestPattern.Field(name, condition)]))
    }

    /// Requires several fields of a form. A value is text, a number or a `ValueCondition`.
    public func matching(form fields: [String: Any]) -> Self {
        requiring(try FormCondition(fields: .init(literal: fields)))
    }
}

/// Asks for names and values among those of a query or a form.
protocol FieldCondition: Condition {
    /// What a message calls one of them.
    static var noun: String { get }
    var fields: [RequestPattern.Field] { get }

    init(fields: [RequestPattern.Field])

    static func items(of request: ParsedRequest) -> [FormField]
}

extension FieldCondition {
    init(from reader: StubReader) throws { self.init(fields: try reader.values(allowingAny: true)) }

    var written: JSON { fields.json }
    var count: Int { fields.count }

    func validate() throws { try fields.requireNoContradiction(noun: Self.noun) { $0 } }
    func adding(_ other: Self) -> Self { Self(fields: fields + other.fields) }

    func holds(for request: ParsedRequest) -> Bool { fields.allSatisfy { Self.meets($0, request) } }

    private static func meets(_ field: RequestPattern.Field, _ request: ParsedRequest) -> Bool {
        let items = items(of: request)
        guard items.contains(where: { $0.name == field.name }) else {
            return field.condition.accepts(nil, in: request.trial)
        }
        return items.contains { $0.name == field.name && field.condition.accepts($0.value, in: request.trial) }
    }

    func differences(from request: ParsedRequest) -> [Difference] {
        fields.filter { !Self.meets($0, request) }.map { field in
            let values = Self.items(of: request).filter { $0.name == field.name }.map(\.value)
            return Difference(
                "\(Self.key) \(quoted(field.name))", has: values.first.map { masked($0, named: field.name) },
                wants: field.condition.wanted(named: field.name), field: values.isEmpty ? nil : field.name)
        }
    }

    var fingerprints: [Int] { fields.compactMap { field in field.value.map { fingerprint(field.name, $0) } } }

    static func fingerprints(of request: ParsedRequest) -> [Int] {
        items(of: request).map { fingerprint($0.name, $0.value) }
    }
}

/// With no field, it only lets a request have any query.
struct QueryCondition: FieldCondition {
    static let key = "query"
    static let noun = "query item"
    static let readsBody = false
    static let takesAnyQuery = true
    let fields: [RequestPattern.Field]

    static func items(of request: ParsedRequest) -> [FormField] { request.query }
    func describe(in outline: inout RequestOutline) { outline.query += fields }
}

struct FormCondition: FieldCondition {
    static let key = "form"
    static let noun = "form field"
    let fields: [RequestPattern.Field]

    static func items(of request: ParsedRequest) -> [FormField] { request.form }
    func describe(in outline: inout RequestOutline) { outline.form += fields }
}
#endif
