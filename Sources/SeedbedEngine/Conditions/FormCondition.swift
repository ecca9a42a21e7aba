#if HAS_ENGINE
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

struct FormCondition: FieldCondition {
    static let key = "form"
    static let noun = "form field"
    let fields: [RequestPattern.Field]

    static func items(of request: ParsedRequest) -> [FormField] { request.form }
    func describe(in outline: inout RequestOutline) { outline.form += fields }
}
#endif
