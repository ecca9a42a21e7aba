import SeedbedEngine

/// What a recording adds to `NamedField`'s rule: the names that the user gave, and the labels that a server shows.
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

    /// Whether any field so far had an exempt name.
    var hasKeptAny: Bool { !met.isDisjoint(with: exempt) }

    /// Whether any field so far had this added or exempt name.
    func hasMet(_ name: String) -> Bool { met.contains(FieldName(name).joined) }

    /// - Parameter isResponse: Whether a server wrote the value. It may then be a label, a message or a link.
    package static func isSecret(_ value: String, in field: NamedField, isResponse: Bool) -> Bool {
        guard field.isSecret(value) else { return false }
        guard isResponse, field.sensitivity == .credential || field.sensitivity == .password else { return true }
        switch ValueShape(value) {
        case .keyword: return false
        case .reference: return !ValueShape.isURL(value) && !value.hasPrefix("/")
        case .word, .phrase: return !isProse(value, under: field)
        default: return true
        }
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

extension StubRequest {
    private static let signInWords = wordSet(
        "login signin auth oauth verify verification confirm otp sms mfa phone mobile msisdn email username")

    /// Whether its path, its query or the start of its body speaks of signing in, or of whom a code was sent to.
    var maySignIn: Bool {
        let target = NormalURL(url)?.target ?? url
        let runs = (Array(target.utf8) + [ASCII.space] + Array(body.prefix(1000))).split { !$0.isAlphanumeric }
        return runs.contains { FieldName(String(lossy: $0)).words.contains(where: Self.signInWords.contains) }
    }
}
