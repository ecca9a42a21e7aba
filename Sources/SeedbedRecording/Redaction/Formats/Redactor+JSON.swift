import SeedbedCore

extension Redactor {
    /// `nil` unless the text is valid JSON. It is edited in place of building a tree, which keeps its layout and bounds
    /// the memory.
    func redacted(json text: Data, in field: NamedField = .unnamed, listsKept: Bool = true) -> Data? {
        guard JSON.isValid(text) else { return nil }
        return text.withUnsafeBytes { bytes in
            var walker = JSONWalker(self, tokens: JSONTokens(validJSON: bytes), listsKept: listsKept)
            walker.walk(in: field)
            return walker.splice.applied(to: text)
        }
    }

    /// `nil` unless the value is itself a JSON object or list.
    func redacted(jsonIn value: String, in field: NamedField) -> String? {
        let first = value.utf8.first { !$0.isSpace }
        guard first == ASCII.openBrace || first == ASCII.openBracket else { return nil }
        return nested { redacted(json: Data(value.utf8), in: field) }.map { String(lossy: $0) }
    }
}

private struct JSONWalker {
    private typealias Token = JSONTokens.Token

    private struct Siblings {
        var names: [Token] = []
        var isWebKey = false
    }

    private let redactor: Redactor
    private let listsKept: Bool
    private let isFinding: Bool
    private var tokens: JSONTokens
    private(set) var splice = Splice()

    init(_ redactor: Redactor, tokens: JSONTokens, listsKept: Bool) {
        self.redactor = redactor
        self.tokens = tokens
        self.listsKept = listsKept
        isFinding = redactor.pass == .finding
    }

    mutating func walk(in field: NamedField) { walk(tokens.next(), in: field) }

    private mutating func walk(_ token: Token, in field: NamedField) {
        switch token.kind {
        case .object: object(in: field)
        case .list: list(in: field.element)
        case .string, .number: judge(token, in: field)
        case .word, .end: break
        }
    }

    /// A list may be a name and then its value, as in `["Authorization", …]`.
    private mutating func list(in field: NamedField) {
        var previous: Token?
        while case let token = tokens.next(), token.kind != .end {
            let named = field.sensitivity == .none ? previous.flatMap(credential(namedBy:)) : nil
            walk(token, in: named ?? field)
            previous = token.kind == .string && token.content.count >= 3 ? token : nil
        }
    }

    private func credential(namedBy token: Token) -> NamedField? {
        let name = token.text
        guard (3..<40).contains(name.utf8.count), !name.utf8.contains(where: \.isDigit),
            case let named = redactor.keys[token].field, named.sensitivity >= .credential
        else { return nil }
        return named.limited(to: .ifGenerated)
    }

    private mutating func object(in parent: NamedField) {
        var siblings = Siblings()
        // What these are depends on members that may come later.
        var waiting: [(value: Token, key: JSONKeys.Key)] = []
        while case let name = tokens.next(), name.kind != .end {
            let (key, value) = (redactor.keys[name], tokens.next())
            if key.role == .value || key.role == .privatePart, value.kind == .string || value.kind == .number {
                waiting.append((value, key))
                continue
            }
            let field = field(of: key, in: parent, beside: siblings)
            if key.role == .modelOutput, isFinding, field.sensitivity == .none {
                tokens.skipRest(of: value)
            } else {
                walk(value, in: field)
            }
            guard value.kind == .string else { continue }
            if key.role == .keyType { siblings.isWebKey = true }
            if key.role == .name, siblings.names.count < 10, value.text.utf8.count < 100 {
                siblings.names.append(value)
            }
        }
        for (value, key) in waiting { judge(value, in: field(of: key, in: parent, beside: siblings)) }
    }

    private func field(of key: JSONKeys.Key, in parent: NamedField, beside siblings: Siblings) -> NamedField {
        let own = parent.sensitivity == .none ? key.field : parent.child(key.field)
        guard let role = key.role, own.sensitivity != .kept else { return own }
        if role == .privatePart && siblings.isWebKey { return redactor.policy.field("private key") }
        guard role == .value else { return own }
        let named = siblings.names.map { redactor.keys[$0].field }
        return named.first { $0.sensitivity == .kept } ?? ([own] + named).max { $0.sensitivity < $1.sensitivity } ?? own
    }

    /// A response's number stays one, so that the app can decode it. A request's becomes text, and then a wildcard.
    private mutating func judge(_ token: Token, in field: NamedField) {
        let isNumber = token.kind == .number
        // Most values end here, with no text made of them. A number has no shape that could give it away.
        if isFinding, field.sensitivity == .none, isNumber || !token.hasEscapes && Redactor.isPlainProse(token.content)
        {
            return
        }
        if isNumber, !isFinding, KnownSecrets.isShortNumber(token.content) { return }
        let (old, kind) = (token.text, field.name.isEmpty ? "JSON value" : "JSON key")
        let new = redactor.redacted(old, in: field, kind: kind, listsKept: listsKept && !isNumber)
        guard new != old else { return }
        let staysNumber = isNumber && !redactor.isRequest
        splice.replace(token.range, with: staysNumber ? String(Int(new) ?? 0) : JSON.string(new).compactText())
    }
}
