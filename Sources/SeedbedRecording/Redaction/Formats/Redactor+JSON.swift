import SeedbedCore

extension Redactor {
    /// Edits valid JSON in place of building a tree, which keeps its layout and bounds the memory.
    func redacted(json text: Data, in field: NamedField = .unnamed, listsKept: Bool = true) -> Data {
        let walker = JSONWalker(self, listsKept: listsKept)
        _ = try? JSONReader.read(text, name: nil) { try walker.walk($0, in: field) }
        return walker.splice.applied(to: text)
    }

    /// `nil` unless the value is itself a JSON object or list.
    func redacted(jsonIn value: String, in field: NamedField) -> String? {
        let first = value.utf8.first { !$0.isSpace }
        guard first == ASCII.openBrace || first == ASCII.openBracket, case let text = Data(value.utf8),
            JSON.isValid(text)
        else { return nil }
        return nested { String(lossy: redacted(json: text, in: field)) }
    }
}

private final class JSONWalker {
    private struct Scalar {
        let text: String
        let range: Range<Int>
        let isNumber: Bool
    }

    /// What a key says about the members beside it.
    private enum Role {
        /// These two make a pair, as in `{"name": "DB_PASSWORD", "value": …}`.
        case name
        case value
        /// These two make a JSON Web Key (RFC 7518, section 6).
        case keyType
        case privatePart
        /// A language model's words, which are called tokens there.
        case modelOutput
    }

    private struct Siblings {
        var names: [String] = []
        var isWebKey = false
    }

    private static let roles: [String: Role] = {
        let lists: [Role: String] = [
            .name: "name Name key Key field type id label ParameterKey OutputKey",
            .value: "value Value values val content ParameterValue OutputValue", .keyType: "kty",
            .privatePart: "d p q dp dq qi k", .modelOutput: "logprobs",
        ]
        return Dictionary(uniqueKeysWithValues: lists.flatMap { role, keys in keys.pieces(" ").map { ($0, role) } })
    }()

    private let redactor: Redactor
    private let listsKept: Bool
    private(set) var splice = Splice()

    init(_ redactor: Redactor, listsKept: Bool) {
        self.redactor = redactor
        self.listsKept = listsKept
    }

    /// Returns the value if it is a string.
    @discardableResult
    func walk(_ json: JSONReader, in field: NamedField) throws -> String? {
        if let scalar = try scalar(json) {
            judge(scalar, in: field)
            return scalar.isNumber ? nil : scalar.text
        }
        switch try json.peek() {
        case ASCII.openBrace: try object(json, in: field)
        case ASCII.openBracket: try list(json, in: field.element)
        default: try json.skip()
        }
        return nil
    }

    /// A list may be a name and then its value, as in `["Authorization", …]`.
    private func list(_ json: JSONReader, in field: NamedField) throws {
        var previous: String?
        try json.array {
            var own = field
            if let previous, field.sensitivity == .none, (3..<40).contains(previous.utf8.count),
                !previous.utf8.contains(where: \.isDigit),
                case let named = redactor.policy.field(previous), named.sensitivity >= .credential
            {
                own = named.limited(to: .ifGenerated)
            }
            previous = try walk(json, in: own)
        }
    }

    private func object(_ json: JSONReader, in parent: NamedField) throws {
        var siblings = Siblings()
        // What these are depends on members that may come later.
        var waiting: [(scalar: Scalar, key: String)] = []
        try json.object { key, _ in
            let role = Self.roles[key]
            if role == .value || role == .privatePart, let scalar = try scalar(json) {
                return waiting.append((scalar, key))
            }
            let field = field(key, role: role, in: parent, beside: siblings)
            if role == .modelOutput, redactor.pass == .finding, field.sensitivity == .none { return try json.skip() }
            guard let text = try walk(json, in: field) else { return }
            if role == .keyType { siblings.isWebKey = true }
            if role == .name, text.utf8.count < 100, siblings.names.count < 10 { siblings.names.append(text) }
        }
        for (scalar, key) in waiting {
            judge(scalar, in: field(key, role: Self.roles[key], in: parent, beside: siblings))
        }
    }

    private func field(_ key: String, role: Role?, in parent: NamedField, beside siblings: Siblings) -> NamedField {
        let own = redactor.policy.field(key, in: parent)
        guard let role, own.sensitivity != .kept else { return own }
        if role == .privatePart && siblings.isWebKey { return redactor.policy.field("private key") }
        guard role == .value else { return own }
        let named = siblings.names.map { redactor.policy.field($0) }
        return named.first { $0.sensitivity == .kept } ?? ([own] + named).max { $0.sensitivity < $1.sensitivity } ?? own
    }

    private func scalar(_ json: JSONReader) throws -> Scalar? {
        let start = try json.start()
        let first = try json.peek()
        guard first == ASCII.quote || first == ASCII.hyphen || first.isDigit else { return nil }
        let text = try first == ASCII.quote ? json.string() : json.number()
        return Scalar(text: text, range: start..<json.offset, isNumber: first != ASCII.quote)
    }

    /// A response's number stays one, so that the app can decode it. A request's becomes text, and then a wildcard.
    private func judge(_ scalar: Scalar, in field: NamedField) {
        if scalar.isNumber, redactor.pass == .spreading, KnownSecrets.isShortNumber(scalar.text.utf8) { return }
        let kind = field.name.isEmpty ? "JSON value" : "JSON key"
        let new = redactor.redacted(scalar.text, in: field, kind: kind, listsKept: listsKept && !scalar.isNumber)
        guard new != scalar.text else { return }
        if scalar.isNumber && !redactor.isRequest {
            splice.replace(scalar.range, with: String(Int(new) ?? 0))
        } else {
            splice.replace(scalar.range, with: JSON.string(new).compactText())
        }
    }
}
