#if HAS_ENGINE
extension RequestBuilder {
    /// Requires that the query has exactly `count` items of this name.
    package func matching(query name: String, count: Int) -> Self {
        requiring(ValueCountCondition<QueryCondition>(counts: [name: count]))
    }

    /// Requires that the form has exactly `count` fields of this name.
    package func matching(form name: String, count: Int) -> Self {
        requiring(ValueCountCondition<FormCondition>(counts: [name: count]))
    }
}

/// Requires that a name occurs a number of times in the query or the form. Together with a condition on its values,
/// this rejects `?tag=a&tag=b` where only `tag=a` is wanted.
struct ValueCountCondition<Fields: FieldCondition> {
    let counts: [String: Int]
}

extension ValueCountCondition: Condition {
    static var key: String { Fields.key + "Counts" }
    static var readsBody: Bool { Fields.readsBody }
    static var takesAnyQuery: Bool { Fields.takesAnyQuery }

    init(from reader: StubReader) throws {
        var counts: [String: Int] = [:]
        try reader.json.object { name, _ in counts[name] = try reader.integer() }
        self.counts = counts
    }

    private var sorted: [(key: String, value: Int)] { counts.sorted { $0.key < $1.key } }

    var written: JSON { .object(sorted.map { JSON.Member($0.key, .integer($0.value)) }) }

    func validate() throws {
        if counts.values.contains(where: { $0 < 0 }) { throw SeedbedError.invalid("a count cannot be negative") }
    }

    func adding(_ other: Self) -> Self { Self(counts: counts.merging(other.counts) { _, last in last }) }

    func describe(in outline: inout RequestOutline) { outline.isComplete = false }

    func differences(from request: ParsedRequest) -> [Difference] {
        sorted.compactMap { name, wanted in
            let actual = Fields.items(of: request).count { $0.name == name }
            guard actual != wanted else { return nil }
            return Difference("\(Fields.key) \(quoted(name))", has: counted(actual, "value"), wants: String(wanted))
        }
    }
}
#endif
