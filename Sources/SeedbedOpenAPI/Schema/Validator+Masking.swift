import SeedbedCore

extension Validator {
    /// The keys of a value that a member beside it names, as in `{"name": "DB_PASSWORD", "value": …}`.
    private static let holders = wordSet("value values val content parametervalue outputvalue")

    /// A value for a message, masked if a recording would redact it, or any other message would mask it.
    func shown(_ value: JSON) -> String {
        guard let text = value.string ?? value.scalarText else { return "\(Schema.Types(of: value))" }
        guard !masksAll, !isSecret(text) else { return maskText }
        guard value.string != nil else { return shortened(text) }
        for case .key(let name) in path.reversed() { return masked(text, named: name) }
        return masked(text, named: "")
    }

    private func isSecret(_ text: String) -> Bool {
        let policy = SecretPolicy()
        let field = currentField(by: policy)
        if field.sensitivity >= .credential || SecretPolicy.isSecret(text, in: field, isResponse: false) { return true }
        // It may be a URL, a form or a document with a secret inside.
        let words = text.utf8.prefix(1000).split { !$0.isNameCharacter }.map { String(lossy: $0) }
        let hasNames = text.utf8.contains { $0.isOne(of: "=:<") }
        return text.hasBytes("PRIVATE KEY") || words.contains(where: SecretPolicy.isSecretByShape)
            || hasNames && words.dropLast().contains { policy.field($0).sensitivity > .none }
    }

    /// What the names on the way to the current value say of it.
    private func currentField(by policy: SecretPolicy) -> NamedField {
        var field = NamedField.unnamed
        var container: JSON?
        for (depth, step) in path.enumerated() {
            if depth == subject?.depth { container = subject?.value }
            switch step {
            case .index(let index):
                field = field.element
                container = container?.elements?.dropFirst(index).first
            case .key(let key):
                field = policy.field(key, in: field)
                let beside = Self.holders.contains(key.lowercased()) ? container?.members ?? [] : []
                let named = beside.filter { $0.key != key }.compactMap(\.value.string).map { policy.field($0) }
                field = ([field] + named).max { $0.sensitivity < $1.sensitivity } ?? field
                container = container?[key]
            }
        }
        return field
    }
}
