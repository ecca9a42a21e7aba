#if HAS_ENGINE
import Foundation

/// Decides what is a secret, from a value's name and its shape together. It knows nothing of formats.
package final class SecretPolicy {
    private let added: Set<String>
    private let exempt: Set<String>
    private var fields: [String: NamedField] = [:]
    /// The added and exempt names that have been asked about.
    private var met: Set<String> = []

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
        if field.sensitivity == .kept || field.sensitivity == .forced { met.insert(joined) }
        // Ids that stand as keys would fill the memory.
        if fields.count >= 10_000 { fields = [:] }
        fields[name] = field
        return parent?.child(field) ?? field
    }

    /// Whether any field so far had this added or exempt name.
    package func hasMet(_ name: String) -> Bool { met.contains(FieldName(name).joined) }

    /// - Parameter isResponse: Whether a server wrote the value. It may then be a label or a message.
    package static func isSecret(_ value: String, in field: NamedField, isResponse: Bool) -> Bool {
        guard field.sensitivity > .none else { return field.sensitivity == .none && isSecretByShape(value) }
        guard !value.isEmpty, !Placeholder.isOne(value) else { return false }
        switch (field.sensitivity, ValueShape(value)) {
        case (.forced, _), (_, .generated): return true
        case (.password, .keyword): return !isResponse && value != "true" && value != "false"
        case (.password, .reference): return !isResponse || !ValueShape.isURL(value) && !value.hasPrefix("/")
        case (.password, .number), (.unlessPlain..., .mixed): return true
        case (.credential..., .word), (.credential..., .phrase):
            return !isTicker(value, under: field) && (!isResponse || !isProse(value, under: field))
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

    /// The last words of names that an app has a label for.
    private static let labelled = wordSet("password passcode pass pin otp cvv cvc ssn")
    /// "Password" in languages that have one word for it.
    private static let translations = wordSet(
        "passwort kennwort contraseña senha wachtwoord lösenord passord adgangskode salasana hasło heslo şifre пароль 密码 密碼 パスワード 비밀번호"
    )
    private static let tradeWords = wordSet("token from to base quote buy sell input output")

    /// Whether it names a currency, as in `token=ETH`.
    private static func isTicker(_ value: String, under field: NamedField) -> Bool {
        (2...5).contains(value.utf8.count) && value.utf8.allSatisfy(\.isUppercase)
            && FieldName(field.name).words.allSatisfy(tradeWords.contains)
    }

    /// Whether the words are written as a label is in any language: a capital first, and then a plain word.
    private static func isLabel(_ value: String, under field: NamedField) -> Bool {
        guard let name = FieldName(field.name).words.last, labelled.contains(name) else { return false }
        let words = value.split(separator: " ")
        // These are made of digits, so one capitalized word is their label.
        let isNumeric = !name.hasPrefix("pass")
        if isNumeric, value.count > 2, value.first?.isUppercase == true, value.dropFirst().allSatisfy(\.isLowercase) {
            return true
        }
        return translations.contains(value.lowercased())
            || value.first?.isUppercase == true && words.count > 1
                && value.allSatisfy { $0.isLetter || " -'’.:?…".contains($0) }
                && words.contains { $0.allSatisfy(\.isLowercase) || $0.lowercased() == name }
    }

    /// Whether the words are a label or a message about the field, or a piece of text that is called a token.
    private static func isProse(_ value: String, under field: NamedField) -> Bool {
        let words = value.lowercased().split { !$0.isLetter }.map(String.init)
        if words.count > 1, words.contains(where: messageWords.contains) || value.hasBytes("'t ") { return true }
        if isLabel(value, under: field) { return true }
        guard value.utf8.first?.isUppercase == true, !value.utf8.contains(where: \.isDigit) else { return false }
        return field.name == "token" || FieldName(field.name).words.last == words.last
    }
}
#endif
