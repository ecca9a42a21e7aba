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
        return String(lossy: redacted(json: text, in: field))
    }
}

private final class JSONWalker {
    private struct Scalar {
        let text: String
        let range: Range<Int>
        let isNumber: Bool
    }

    /// In an object such as `{"name": "DB_PASSWORD", "value": …}`, the keys that give the name, and the value.
    private static let nameKeys = wordSet("name Name key Key field type id label ParameterKey OutputKey")
    private static let valueKeys = wordSet("value Value values val content ParameterValue OutputValue")
    /// The private parts of a JSON Web Key (RFC 7518, section 6).
    private static let privateKeys = wordSet("d p q dp dq qi k")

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
            let named = previous.map { redactor.policy.field($0) } ?? field
            let isPair = named.sensitivity >= .credential && field.sensitivity == .none
            previous = try walk(json, in: isPair ? named.limited(to: .ifGenerated) : field)
            if previous?.utf8.count ?? 0 > 40 { previous = nil }
        }
    }

    private func object(_ json: JSONReader, in parent: NamedField) throws {
        var given: NamedField?
        var isWebKey = false
        // What these are depends on members that may come later.
        var waiting: [(scalar: Scalar, key: String)] = []
        func field(for key: String) -> NamedField {
            let own = redactor.policy.field(key, in: parent)
            if isWebKey, Self.privateKeys.contains(key) { return redactor.policy.field("private key") }
            guard let given, Self.valueKeys.contains(key), own.sensitivity != .kept else { return own }
            return given.sensitivity > own.sensitivity || given.sensitivity == .kept ? given : own
        }
        try json.object { key, _ in
            if Self.valueKeys.contains(key) || Self.privateKeys.contains(key), let scalar = try scalar(json) {
                return waiting.append((scalar, key))
            }
            guard let text = try walk(json, in: field(for: key)) else { return }
            isWebKey = isWebKey || key == "kty"
            guard Self.nameKeys.contains(key), text.utf8.count < 100 else { return }
            let named = redactor.policy.field(text)
            if named.sensitivity != .none, named.sensitivity >= given?.sensitivity ?? .kept { given = named }
        }
        for (scalar, key) in waiting { judge(scalar, in: field(for: key)) }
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
