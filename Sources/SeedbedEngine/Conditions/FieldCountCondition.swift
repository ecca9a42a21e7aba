#if HAS_ENGINE
/// Requires a number of form fields, or of JSON keys at any depth. Together with a `form` or `json` condition, this
/// rejects a body that has more than the condition names.
struct FieldCountCondition {
    let fields: Int
}

extension FieldCountCondition: Condition {
    static let key = "fieldCount"

    init(from reader: StubReader) throws { fields = try reader.integer() }

    var written: JSON { .integer(fields) }

    func validate() throws { if fields < 0 { throw SeedbedError.invalid("a count cannot be negative") } }

    func adding(_ other: Self) -> Self { other }

    func describe(in outline: inout RequestOutline) {}

    func differences(from request: ParsedRequest) -> [Difference] {
        let actual = request.json?.keyCount ?? request.form.count
        guard actual != fields else { return [] }
        func names() -> String {
            let names = request.json.map { $0.members?.map(\.key) ?? [] } ?? request.form.map(\.name)
            // A body that is not a form is read as one long name, and the message must not show all of it.
            let isForm = request.json != nil || request.form.allSatisfy { !$0.value.isEmpty }
            return names.isEmpty || !isForm ? "" : " (\(shortened(names.joined(separator: ", "))))"
        }
        return [Difference(Self.key, has: counted(actual, "field") + names(), wants: String(fields))]
    }
}

extension JSON {
    /// How many keys there are, at any depth.
    var keyCount: Int {
        (members?.count ?? 0) + (innerValues ?? []).reduce(0) { $0 + $1.keyCount }
    }
}
#endif
