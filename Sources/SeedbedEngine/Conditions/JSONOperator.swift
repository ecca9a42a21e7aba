#if HAS_ENGINE
/// What may stand for a value in a form of `jsonLike`, as the only key of an object.
package enum JSONOperator: String, Sendable {
    /// The value fits each of a list of forms.
    case allOf = "$allOf"
    /// It fits at least one of them.
    case anyOf = "$anyOf"
    /// It does not fit a form.
    case not = "$not"
    /// It is an object that fits an object, and has no further key.
    case only = "$only"
    /// It is a list with an element of its own for each of a list of forms, in any order.
    case includes = "$includes"
    /// One of its elements or members fits a form.
    case child = "$child"
    /// It, or a value at any depth within it, fits a form.
    case anywhere = "$anywhere"
    /// It is a list of so many elements.
    case count = "$count"
    /// It is of the type with this name.
    case type = "$type"
    /// It is a greater number.
    case above = "$above"
    /// It is a smaller number.
    case below = "$below"

    private static let types = ["null", "boolean", "number", "string", "array", "object"]

    /// The form that applies it to `operand`.
    package func callAsFunction(_ operand: JSON) -> JSON { .object([JSON.Member(rawValue, operand)]) }

    /// What a message says is wanted of a value.
    func wanted(_ operand: JSON) -> String {
        switch self {
        case .allOf, .anyOf, .not: "another value"
        case .only: "no further key"
        case .includes: "a list with other elements"
        case .child, .anywhere: "another value within it"
        case .count: "a list of \(operand.compactText())"
        case .type: "the type \(operand.string ?? "")"
        case .above: "a number above \(operand.compactText())"
        case .below: "a number below \(operand.compactText())"
        }
    }

    fileprivate func validate(_ operand: JSON) throws {
        func require(_ holds: Bool, _ what: String) throws {
            guard holds else { throw SeedbedError.invalid("\(rawValue) takes \(what)") }
        }
        switch self {
        case .allOf, .anyOf, .includes:
            try require(operand.elements != nil, "a list")
            for form in operand.elements ?? [] { try form.validateForm() }
        case .only:
            try require(operand.members != nil && operand.operation == nil && operand.wildcard == nil, "an object")
            try operand.validateForm()
        case .not, .child, .anywhere: try operand.validateForm()
        case .count: try require(UInt(operand.compactText()) != nil, "a whole number")
        case .type:
            try require(Self.types.contains(operand.string ?? ""), "one of " + Self.types.joined(separator: ", "))
        case .above, .below: try require(operand.double != nil, "a number")
        }
    }

    fileprivate func accepts(_ actual: JSON?, given operand: JSON, in trial: RegexTrial) -> Bool {
        let forms = operand.elements ?? []
        switch self {
        case .allOf: return forms.allSatisfy { $0.accepts(actual, in: trial) }
        case .anyOf: return forms.contains { $0.accepts(actual, in: trial) }
        case .not: return !operand.accepts(actual, in: trial)
        case .only:
            guard let members = actual?.members else { return false }
            let known = Set((operand.members ?? []).map(\.key))
            return members.allSatisfy { known.contains($0.key) } && operand.accepts(actual, in: trial)
        case .includes: return actual?.elements.map { Self.canPair(forms, with: $0, in: trial) } ?? false
        case .child: return actual?.children.contains { operand.accepts($0, in: trial) } ?? false
        case .anywhere:
            return operand.accepts(actual, in: trial)
                || actual?.children.contains { accepts($0, given: operand, in: trial) } ?? false
        case .count: return actual?.elements.map { JSON.integer($0.count) } == operand
        case .type: return actual?.typeName == operand.string
        case .above, .below:
            guard let value = actual?.double, let bound = operand.double else { return false }
            return self == .above ? value > bound : value < bound
        }
    }

    /// Whether each form can have an element of its own. The first element that fits a form may be the only one for a
    /// later form, so a form that finds none free moves earlier ones to other elements.
    private static func canPair(_ forms: [JSON], with elements: [JSON], in trial: RegexTrial) -> Bool {
        guard forms.count <= elements.count else { return false }
        var formOfElement: [Int: Int] = [:]
        var elementOfForm: [Int: Int] = [:]
        for start in forms.indices {
            var wantedBy: [Int: Int] = [:]
            var waiting = [start]
            var free: Int?
            while free == nil, let form = waiting.popLast() {
                free = elements.indices.first {
                    formOfElement[$0] == nil && forms[form].accepts(elements[$0], in: trial)
                }
                if let free {
                    wantedBy[free] = form
                    break
                }
                for (element, holder) in formOfElement
                where wantedBy[element] == nil && forms[form].accepts(elements[element], in: trial) {
                    wantedBy[element] = form
                    waiting.append(holder)
                }
            }
            guard free != nil else { return false }
            while let element = free, let form = wantedBy[element] {
                formOfElement[element] = form
                free = elementOfForm.updateValue(element, forKey: form)
            }
        }
        return true
    }
}

extension JSON {
    /// The form that asks for all of these.
    package static func allOf(_ forms: [JSON]) -> JSON {
        forms.count == 1 ? forms[0] : JSONOperator.allOf(.array(forms))
    }

    /// The form that asks for one of these.
    package static func anyOf(_ forms: [JSON]) -> JSON {
        forms.count == 1 ? forms[0] : JSONOperator.anyOf(.array(forms))
    }

    /// The operator that this form is, if it is one.
    package var operation: (name: JSONOperator, operand: JSON)? {
        guard let members, members.count == 1, let name = JSONOperator(rawValue: members[0].key) else { return nil }
        return (name, members[0].value)
    }

    /// Whether this form has an operator at any depth.
    package var hasOperator: Bool { operation != nil || children.contains(where: \.hasOperator) }

    /// Whether a value, or the lack of one, fits this form.
    func accepts(_ actual: JSON?, in trial: RegexTrial) -> Bool {
        if let (name, operand) = operation { return name.accepts(actual, given: operand, in: trial) }
        if let parts = parts(beside: actual) { return parts.allSatisfy { $0.form.accepts($0.actual, in: trial) } }
        return elements == nil && isContained(in: actual, trial: trial)
    }

    /// This form's members or elements, each with what `actual` has in its place. It is `nil` unless the two are
    /// containers that can be compared.
    func parts(beside actual: JSON?) -> [(key: String, form: JSON, actual: JSON?)]? {
        switch (self, actual) {
        case (.object(let members), .object(let others)) where wildcard == nil:
            let values = Dictionary(others.map { ($0.key, $0.value) }) { _, last in last }
            return members.map { ($0.key, $0.value, values[$0.key]) }
        case (.object(let members), .array(let others))
        where !members.isEmpty && members.allSatisfy({ $0.index != nil }):
            return members.map { ($0.key, $0.value, others.dropFirst($0.index ?? 0).first) }
        case (.array(let forms), .array(let others)) where forms.count == others.count:
            return forms.indices.map { ("[\($0)]", forms[$0], others[$0]) }
        default: return nil
        }
    }

    func validateForm() throws {
        if let (name, operand) = operation { return try name.validate(operand) }
        guard hasOperator else { return try validateWildcards() }
        for child in children { try child.validateForm() }
    }

    fileprivate var children: [JSON] { innerValues ?? [] }
    fileprivate var double: Double? { if case .number(let text) = self { Double(text) } else { nil } }
}
#endif
