import SeedbedEngine

extension Redactor {
    /// `nil` unless the text is valid JSON. It is edited in place of building a tree, which keeps its layout and bounds
    /// the memory.
    func redacted(json text: Data, in field: NamedField = .unnamed) -> Data? {
        // The redactor learns from what it is shown, so it must not be shown the start of invalid JSON.
        guard JSON.isValid(text) else { return nil }
        return try? JSONReader.read(text, name: nil) { reader in
            let walker = JSONWalker(self, reader: reader, text: text)
            try walker.value(in: field)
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

private final class JSONWalker {
    /// The private parts of a JSON Web Key (RFC 7518, section 6).
    private static let privateParts = wordSet("d p q dp dq qi k")

    private let redactor: Redactor
    private let reader: JSONReader
    private let text: Data
    private(set) var splice = Splice()

    init(_ redactor: Redactor, reader: JSONReader, text: Data) {
        self.redactor = redactor
        self.reader = reader
        self.text = text
    }

    /// Reads a value, and returns its text if it is a string.
    @discardableResult
    func value(in field: NamedField) throws -> String? {
        let start = try reader.start()
        switch try reader.peek() {
        case ASCII.openBrace: try object(in: field, at: start)
        case ASCII.openBracket: try list(in: field.element)
        case ASCII.quote:
            let text = try reader.string()
            judge(text, from: start, in: field, isNumber: false)
            return text
        case ASCII.hyphen, ASCII.zero...ASCII.nine:
            let digits = try reader.number()
            // A number has no shape that could give it away, and a short one may equal a secret by chance.
            let isHarmless =
                redactor.pass == .finding
                ? field.sensitivity == .none && field.role != .card : KnownSecrets.isShortNumber(digits.utf8)
            if !isHarmless { judge(digits, from: start, in: field, isNumber: true) }
        default: try reader.skip()
        }
        return nil
    }

    /// A list may be a name and then its value, as in `["Authorization", …]`.
    private func list(in field: NamedField) throws {
        var previous: String?
        try reader.array {
            let named = field.sensitivity == .none ? previous.flatMap(credential(named:)) : nil
            previous = try value(in: named ?? field)
        }
    }

    private func credential(named name: String) -> NamedField? {
        guard (3..<40).contains(name.utf8.count), !name.utf8.contains(where: \.isDigit),
            case let named = redactor.policy.field(name), named.sensitivity >= .credential
        else { return nil }
        return named.limited(to: .ifGenerated)
    }

    private func object(in parent: NamedField, at start: Int) throws {
        let policy = redactor.policy
        var siblings: [JSON.Member]?
        try reader.object { key, keyStart in
            if redactor.pass == .spreading, parent.sensitivity != .kept { spread(overKey: key, from: keyStart) }
            let own = policy.field(key)
            let mayBePrivate = key.utf8.count <= 2 && Self.privateParts.contains(key)
            if siblings == nil, own.isNamedBySibling || mayBePrivate { siblings = try shortStrings(ofObjectAt: start) }
            var field = parent.member(own, beside: siblings ?? []) { policy.field($0) }
            if mayBePrivate, field.sensitivity != .kept, siblings?.contains(where: { $0.key == "kty" }) == true {
                field = policy.field("private key")
            }
            // A language model's words are called tokens.
            if key == "logprobs", redactor.pass == .finding, field.sensitivity == .none { return try reader.skip() }
            try value(in: field)
        }
    }

    /// A generated key is data, as in a table by token. Any other is a name that the app decodes by.
    private func spread(overKey key: String, from start: Int) {
        guard key.utf8.count >= 8, case let new = redactor.scrubbed(key), new != key, ValueShape(key) == .generated,
            text.dropFirst(start + 1).starts(with: key.utf8)
        else { return }
        splice.replace(start + 1..<start + 1 + key.utf8.count, with: new)
    }

    /// The members that could name another. They may come after it, so this reads ahead and then goes back.
    private func shortStrings(ofObjectAt start: Int) throws -> [JSON.Member] {
        let current = reader.offset
        defer { reader.offset = current }
        reader.offset = start
        var members: [JSON.Member] = []
        try reader.object { key, _ in
            guard try reader.peek() == ASCII.quote else { return try reader.skip() }
            let text = try reader.string()
            if text.utf8.count < 100, members.count < 100 { members.append(JSON.Member(key, .string(text))) }
        }
        return members
    }

    /// A response's number stays one, so that the app can decode it. A request's becomes text, and then a wildcard.
    private func judge(_ old: String, from start: Int, in field: NamedField, isNumber: Bool) {
        if redactor.pass == .finding, field.sensitivity == .none, Redactor.isPlainProse(old.utf8) { return }
        let kind = field.name.isEmpty ? "JSON value" : "JSON key"
        let new = redactor.redacted(old, in: field, kind: kind)
        guard new != old else { return }
        let staysNumber = isNumber && !redactor.isRequest
        splice.replace(
            start..<reader.offset, with: staysNumber ? String(Int(new) ?? 0) : JSON.string(new).compactText())
    }
}
