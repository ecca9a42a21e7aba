import SeedbedCore

/// What the keys of JSON objects say about their values and their neighbours.
final class JSONKeys {
    /// What a key says about the members beside it.
    enum Role {
        /// These two make a pair, as in `{"name": "DB_PASSWORD", "value": …}`.
        case name
        case value
        /// These two make a JSON Web Key (RFC 7518, section 6).
        case keyType
        case privatePart
        /// A language model's words, which are called tokens there.
        case modelOutput
    }

    final class Key {
        let field: NamedField
        let role: Role?
        fileprivate let spelling: [UInt8]

        fileprivate init(_ string: JSONTokens.Token, policy: SecretPolicy) {
            field = policy.field(string.text)
            role = JSONKeys.roles[field.name]
            spelling = Array(string.content)
        }
    }

    private static let roles: [String: Role] = {
        let lists: [Role: String] = [
            .name: "name Name key Key field type id label ParameterKey OutputKey",
            .value: "value Value values val content ParameterValue OutputValue", .keyType: "kty",
            .privatePart: "d p q dp dq qi k", .modelOutput: "logprobs",
        ]
        return Dictionary(uniqueKeysWithValues: lists.flatMap { role, keys in keys.pieces(" ").map { ($0, role) } })
    }()

    private static let slotCount: UInt32 = 1021

    private let policy: SecretPolicy
    /// The latest key with each weak hash, which spares most keys their text and two dictionary lookups.
    private var latest = [Key?](repeating: nil, count: Int(JSONKeys.slotCount))

    init(_ policy: SecretPolicy) { self.policy = policy }

    subscript(string: JSONTokens.Token) -> Key {
        let spelling = string.content
        let slot = Int(spelling.reduce(UInt32(0)) { $0 &* 31 &+ UInt32($1) } % Self.slotCount)
        if let key = latest[slot], key.spelling.elementsEqual(spelling) { return key }
        let key = Key(string, policy: policy)
        latest[slot] = key
        return key
    }
}
