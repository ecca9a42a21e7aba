import SeedbedEngine

/// A new value for one place in a body, such as `author.name` or `posts[0].title`.
struct FieldChange: Sendable {
    private let path: String
    private let value: JSON

    init(path: String, value: (any Encodable)?) throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        encoder.dateEncodingStrategy = .iso8601
        self.path = path
        self.value = try value.map { try JSONReader.read(encoder.encode($0), name: path) { try $0.tree() } } ?? .null
    }

    /// Throws if a place is unknown, or if the changes make the body break its schema.
    static func apply(_ changes: [FieldChange], to body: JSON, schema: Schema?) throws -> JSON {
        let changed = try changes.reduce(body) { body, change in
            let steps = try JSONPlace(change.path).steps.map { step in
                switch step {
                case .key(let key): key
                case .index(let index): String(index)
                case .each: "*"
                }
            }
            return try change.set(steps[...], in: body, schemas: schema.map { [$0] } ?? [])
        }
        guard let schema else { return changed }
        func violations(_ value: JSON) throws -> [String] {
            try Validator(direction: .response).check(value, against: schema).violations.map { $0.sentence() }
        }
        let known = try violations(body)
        if let new = try violations(changed).first(where: { !known.contains($0) }) { throw SeedbedError.invalid(new) }
        return changed
    }

    private func set(_ steps: ArraySlice<String>, in body: JSON, schemas: [Schema]) throws -> JSON {
        guard let step = steps.first else { return value }
        let all = Schema.flattened(schemas + Schema.flattened(schemas).flatMap { $0.parts.oneOf + $0.parts.anyOf })
        func failure(_ cause: String) -> SeedbedError { .invalid("cannot change \(quoted(path)): \(cause)") }
        if var elements = body.elements {
            guard let index = Int(step), elements.indices.contains(index) else {
                throw failure("\(quoted(step)) is no index of an array with \(counted(elements.count, "item"))")
            }
            elements[index] = try set(
                steps.dropFirst(), in: elements[index], schemas: all.compactMap { $0.schema(forItem: index) })
            return .array(elements)
        }
        guard var members = body.members else { throw failure("\(Schema.Types(of: body)) has no \(quoted(step))") }
        let inner = try all.flatMap { try $0.schemas(forProperty: step) }
        if let index = members.firstIndex(where: { $0.key == step }) {
            members[index].value = try set(steps.dropFirst(), in: members[index].value, schemas: inner)
            return .object(members)
        }
        let names = members.map(\.key) + all.flatMap(\.propertyOrder)
        guard !inner.isEmpty || names.isEmpty else {
            throw failure("there is no \(quoted(step)); did you mean \(quoted(nearest(to: step, among: names)))?")
        }
        return .object(members + [JSON.Member(step, try set(steps.dropFirst(), in: .object([]), schemas: inner))])
    }
}
