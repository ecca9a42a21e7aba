#if HAS_ENGINE
import Foundation

/// Decides what is a secret, from a value's name and its shape together. It knows nothing of formats.
package final class SecretPolicy {
    private let added: Set<String>
    private let exempt: Set<String>
    private var fields: [String: NamedField] = [:]

    package init(adding added: [String] = [], exempting exempt: [String] = []) {
        self.added = Set(added.map { FieldName($0).joined })
        self.exempt = Set(exempt.map { FieldName($0).joined })
    }

    /// What a name says of its values, where it stands inside `parent`.
    package func field(_ name: String, in parent: NamedField? = nil) -> NamedField {
        if let field = fields[name] { return parent?.child(field) ?? field }
        var field = NamedField(name)
        let joined = FieldName(name).joined
        if exempt.contains(joined) { field.sensitivity = .kept }
        if added.contains(joined) { field.sensitivity = .forced }
        // Ids that stand as keys would fill the memory.
        if fields.count >= 10_000 { fields = [:] }
        fields[name] = field
        return parent?.child(field) ?? field
    }

    /// - Parameter isResponse: Whether a server wrote the value. It may then be a label or a message.
    package static func isSecret(_ value: String, in field: NamedField, isResponse: Bool) -> Bool {
        guard field.sensitivity > .none else { return field.sensitivity == .none && isSecretByShape(value) }
        guard !value.isEmpty, !Placeholder.isOne(value) else { return false }
        switch (field.sensitivity, ValueShape(value)) {
        case (.forced, _), (_, .generated): return true
        case (.password, .keyword): return !isResponse && value != "true" && value != "false"
        case (.password, .reference): return !isResponse || !ValueShape.isURL(value) && !value.hasPrefix("/")
        case (.password, .number), (.unlessPlain..., .mixed): return true
        case (.credential..., .word), (.credential..., .phrase): return !isResponse || !isProse(value, under: field)
        case (.credential, .number): return value.utf8.count >= 4 && value.utf8.allSatisfy(\.isDigit)
        case (_, .word), (_, .mixed): return field.name.equalsIgnoringCase("auth") && value.hasBytes(":")
        default: return false
        }
    }

    // MARK: By shape alone

    /// How well-known services start their keys.
    private static let prefixes = wordSet(
        """
        AKIA ASIA AIza ya29. GOCSPX- ghp_ gho_ ghs_ ghu_ ghr_ github_pat_ glpat- xoxb- xoxp- xoxa- xoxs- xapp- sk- sk_live_
        sk_test_ rk_live_ rk_test_ whsec_ npm_ pypi- hf_ shpat_ dop_v1_ SG.
        """)
    private static let initials = Set(prefixes.compactMap(\.utf8.first))

    /// Whether the value is a JWT or a well-known kind of key.
    package static func isSecretByShape(_ value: String) -> Bool {
        let bytes = value.utf8
        guard bytes.count >= 20, bytes.allSatisfy({ $0.isNameCharacter || $0 == ASCII.period }),
            !Placeholder.occurs(in: value)
        else { return false }
        if isJWT(value) { return true }
        guard initials.contains(bytes[bytes.startIndex]), let prefix = prefixes.first(where: value.hasPrefix) else {
            return false
        }
        let isAmazonKey = bytes.count == 20 && prefix == "AKIA"
        return isAmazonKey || ValueShape(String(value.dropFirst(prefix.count))) == .generated
    }

    /// RFC 7519: three parts, or five if it is encrypted, of which the first is a JSON object.
    package static func isJWT(_ value: String) -> Bool {
        guard value.hasPrefix("ey") || value.hasPrefix("ew"), case let parts = value.pieces("."),
            parts.count == 3 || parts.count == 5
        else { return false }
        return base64Decoded(parts[0]).flatMap { JSON(parsing: $0) }?.members != nil
    }

    // MARK: Words that a server shows

    private static let messageWords = wordSet(
        "is are has was must should cannot your required invalid incorrect expired missing least characters")

    /// Whether the words are a label or a message about the field, or a piece of text that is called a token.
    private static func isProse(_ value: String, under field: NamedField) -> Bool {
        let words = value.lowercased().split { !$0.isLetter }.map(String.init)
        if words.count > 1, words.contains(where: messageWords.contains) || value.hasBytes("'t ") { return true }
        guard value.utf8.first?.isCapital == true, !value.utf8.contains(where: \.isDigit) else { return false }
        return field.name == "token" || FieldName(field.name).words.last == words.last
    }
}
#endif
