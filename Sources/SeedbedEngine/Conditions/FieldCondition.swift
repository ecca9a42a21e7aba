#if HAS_ENGINE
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
#endif
