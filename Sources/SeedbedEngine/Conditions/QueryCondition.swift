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
        for index in recordings.indices { copy.recordings[index].allowsExtraQuery = true }
        return copy
    }
}

/// Requires query items, and allows any others. With no fields, it requires nothing and allows any query.
struct QueryCondition: FieldCondition {
    static let key = "query"
    static let noun = "query item"
    static let readsBody = false
    static let takesAnyQuery = true
    let fields: [RequestPattern.Field]

    static func items(of request: ParsedRequest) -> [FormField] { request.query }
    func describe(in outline: inout RequestOutline) { outline.query += fields }
}
#endif
