#if HAS_ENGINE
extension RequestPattern {
    /// The name of a header or a form field, and what its value must be.
    package struct Field: Sendable, Equatable {
        package var name: String
        package var condition: ValueCondition

        package init(_ name: String, _ condition: ValueCondition) {
            self.name = name
            self.condition = condition
        }

        /// A field with this value, or with any for `nil`.
        package init(_ name: String, _ value: String?) { self.init(name, value.map(ValueCondition.equal) ?? .any) }

        /// The value, if it must be exactly that.
        package var value: String? { condition.exactText }
    }
}

extension [RequestPattern.Field] {
    /// An object that gives each name its value, or a list of them.
    package var json: JSON {
        var unwritten = Dictionary(grouping: self, by: \.name)
        return .object(
            compactMap { field in
                guard let values = unwritten.removeValue(forKey: field.name)?.map(\.condition.json) else { return nil }
                return JSON.Member(field.name, values.count == 1 ? values[0] : .array(values))
            })
    }

    /// The fields of a dictionary whose values are text, numbers, conditions, or lists of them.
    init(literal: [String: Any]) throws {
        self = try literal.sorted { $0.key < $1.key }.flatMap { name, given in
            try (given as? [Any] ?? [given]).map { value in
                let json = try JSON(literal: value, at: name)
                guard let condition = json.wildcard ?? json.scalarText.map(ValueCondition.equal), json != .null else {
                    throw SeedbedError.invalid(
                        "the value of \(quoted(name)) is \(json.typeName); give text, a number or a ValueCondition")
                }
                return RequestPattern.Field(name, condition)
            }
        }
    }

    /// Throws for a broken regular expression, and if one name must be both absent and present.
    func requireNoContradiction(noun: String, key: (String) -> String) throws {
        for field in self { try field.condition.validate() }
        let absent = Set(filter { $0.condition == .absent }.map { key($0.name) })
        guard !absent.isEmpty, let field = first(where: { $0.condition != .absent && absent.contains(key($0.name)) })
        else { return }
        throw SeedbedError.invalid("the \(noun) \(quoted(field.name)) cannot be both absent and present; remove one")
    }
}
#endif
