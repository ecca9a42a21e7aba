import SeedbedEngine

/// Takes secrets out of traffic. The walkers in `Formats` find each value and its name, and `SecretPolicy` judges them.
///
/// It remembers the secrets that it has seen, and is not safe to share between threads.
package final class Redactor {
    enum Pass {
        /// Finds secrets by their names and shapes.
        case finding
        /// Replaces those wherever else they stand.
        case spreading
    }

    /// Values hold documents that hold values. Below this depth, text is searched without regard to its format.
    private static let deepest = 8
    static let schemes = wordSet("bearer basic token digest dpop negotiate ntlm oauth apikey aws4-hmac-sha256")

    package let policy: SecretPolicy
    var pass = Pass.finding
    var isRequest = false
    /// The request that is being walked.
    var currentRequest: StubRequest?
    var repeats = Repeats()
    private var depth = 0

    private(set) var known = KnownSecrets()
    var doubtful = DoubtfulValues()
    /// For the placeholder of a doubtful value, its last few characters, by which a replay tells requests apart.
    package private(set) var endings: [String: String] = [:]
    /// Whether the traffic becomes stubs.
    var isRecording = false
    /// While a recording is made, the secrets that its answers gave.
    var given: KnownSecrets?
    var state = BodyState()
    private var numbers: [Data: Int] = [:]
    private let firstNumber: Int

    /// Where secrets were found.
    private var places: Set<String> = []
    /// The requests whose text still holds a secret, and those of a recording that lost a body, with the reason.
    var leaks: Set<String> = []
    var leftOut: [String: String] = [:]

    /// - Parameter firstNumber: That of the first placeholder, where a file already has some.
    package init(_ redaction: Redaction, firstNumber: Int = 0) {
        policy = SecretPolicy(adding: redaction.added, exempting: redaction.exempt)
        self.firstNumber = firstNumber
    }

    /// What was redacted, such as `header Authorization`.
    package var report: [String] { Set(places.map(scrubbed)).sorted() }
    package var leftOutWarnings: [String] { leftOut.sorted(by: <).map { "\($0.key) fails on replay: \($0.value)." } }
    package var leakWarnings: [String] {
        leaks.sorted().map { "A secret stays in \($0), as the name of a field or under a name that is kept." }
    }
    /// A warning for each of the user's names that no field had.
    package func warnings(forUnused redaction: Redaction) -> [String] {
        [(redaction.added, "redact"), (redaction.exempt, "keep")].flatMap { names, verb in
            names.filter { !policy.hasMet($0) }.map {
                "No request or answer has a field called \(quoted($0)) to \(verb)."
            }
        }
    }
    /// How many different secrets have been found.
    package var secretCount: Int { numbers.count }

    /// The value, or its placeholder, or the value without the secrets that stand inside it.
    ///
    /// - Parameter kind: What the report calls the place, before the field's name.
    func redacted(_ value: String, in field: NamedField, kind: String) -> String {
        guard field.sensitivity != .kept else {
            if pass == .finding { doubtful.note(value, in: field) }
            return value
        }
        if field.sensitivity == .none && value.utf8.count < KnownSecrets.shortest { return value }
        if let json = redacted(jsonIn: value, in: field) { return json }
        guard pass == .finding else { return spread(over: value, in: field, kind: kind) }
        if let replacement = placeholder(for: value, in: field, kind: kind) { return replacement }
        if isRequest, field.isDoubtful(value) {
            var code = field
            code.sensitivity = .password
            if ValueShape(value) == .number, currentRequest?.maySignIn == true {
                return hide(value, in: code, kind: kind)
            }
            if ValueShape(value) == .mixed {
                let replacement = hide(value, in: field, kind: kind)
                endings[replacement] = Self.ending(of: value)
                return replacement
            }
        }
        // What looks like a card's number is here an id, and its text must not be searched for one.
        guard !Self.isPlainProse(value.utf8), CardNumber(value) == nil else { return value }
        let inside = redacted(inside: value)
        if inside == value { doubtful.note(value, in: field) }
        return inside
    }

    /// Gives each doubtful value a stand-in, which the spreading pass puts wherever the value stands.
    func learnDoubtfulValues() {
        for value in doubtful.take() where scrubbed(value) == value {
            let standIn = Placeholder.standIn(for: value, number: number(for: value))
            endings[standIn] = Self.ending(of: value)
            // An app that has decoded a UUID sends it back in capitals, and does the same with its stand-in.
            let isHex = standIn.hasPrefix(Placeholder.hexMarker)
            let others = isHex ? [(value.uppercased(), standIn.uppercased()), (value.lowercased(), standIn)] : []
            for (spelling, replacement) in others + [(value, standIn)] {
                known.learn(spelling, as: KnownSecrets.Secret(replacement: (replacement, replacement), isWord: false))
            }
        }
    }

    /// At most three characters and a quarter of the value, besides the padding of base64.
    private static func ending(of value: String) -> String {
        let padding = value.utf8.count { $0 == ASCII.equals }
        return String(value.suffix(min(3, value.utf8.count / 4) + padding))
    }

    private func number(for value: String) -> Int {
        let key = Data(Unescaped(Array(value.utf8)).bytes)
        let number = numbers[key] ?? firstNumber + numbers.count
        numbers[key] = number
        return number
    }

    /// A value that is no secret may hold some.
    private func redacted(inside value: String) -> String {
        // What is harmless in one request may be a code in another, which signs in.
        let isRemembered = !isRequest && depth == 0
        if isRemembered, repeats.isHarmless(value) { return value }
        let result = nested { redacted(document: value) } ?? redacted(freeText: value, followsURLs: false)
        if isRemembered, result == value { repeats.noteHarmless(value) }
        return result
    }

    /// The placeholder, if the whole value is a secret. A scheme such as `Bearer` stays before it.
    func placeholder(for value: String, in field: NamedField, kind: String) -> String? {
        if field.sensitivity > .none, case (let scheme, let credential?) = value.cut(at: " "),
            Self.schemes.contains(scheme.lowercased()), field.sensitivity == .password || !credential.hasBytes(" ")
        {
            guard let replacement = placeholder(for: credential.trimmed, in: field, kind: kind) else { return nil }
            learnParts(of: credential.trimmed, scheme: scheme, kind: kind, field: field)
            return scheme + " " + replacement
        }
        guard SecretPolicy.isSecret(value, in: field, isResponse: !isRequest) else { return nil }
        // The armour of a private key stays, and the rest of it is found inside.
        if case let key = withoutPrivateKeys(value), key != value { return key }
        return hide(value, in: field, kind: kind)
    }

    /// Notes a secret and its place, and returns what stands in for it.
    package func hide(_ value: String, in field: NamedField, kind: String) -> String {
        places.insert(Self.place(kind, field))
        let card = field.isCardNumber(value) ? CardNumber(value) : nil
        let number = self.number(for: card?.digits ?? value)
        let shaped = Placeholder.shaped(like: value, number: number) { claims in
            // A token has one placeholder, whichever way it travels.
            let wasRequest = isRequest
            isRequest = false
            defer { isRequest = wasRequest }
            return nested { redacted(json: claims) } ?? Data()
        }
        // Digits alone would not show a replay that they stand for any value.
        let replacement = (
            response: shaped, request: Placeholder.occurs(in: shaped) ? shaped : Placeholder.plain(number)
        )
        endings[replacement.request] = nil
        if let card {
            for spelling in [value, card.digits] {
                known.learn(spelling, as: KnownSecrets.Secret(replacement: replacement, isWord: true))
            }
        } else if let isWord = Self.spreadsAsWord(value, in: field) {
            // Hexadecimal digits mean the same in either case.
            let isHex = value.utf8.allSatisfy { $0.hexValue != nil || $0 == ASCII.hyphen }
            for spelling in isHex ? [value, value.lowercased(), value.uppercased()] : [value] {
                known.learn(spelling, as: KnownSecrets.Secret(replacement: replacement, isWord: isWord))
            }
        }
        return isRequest ? replacement.request : replacement.response
    }

    /// The value without the secrets that were found elsewhere. The report names its place if it changes.
    func spread(over value: String, in field: NamedField, kind: String) -> String {
        // Under any name that may hold a secret, even a short number that equals a known one is replaced.
        let whole = field.sensitivity > .none ? known[value]?.replacement : nil
        let new = whole.map { isRequest ? $0.request : $0.response } ?? scrubbed(value)
        if new != value, places.count < 1000 { places.insert(Self.place(kind, field)) }
        return new
    }

    /// The text with a placeholder for each secret that has been found so far.
    package func scrubbed(_ text: String) -> String {
        guard text.utf8.count >= known.leastLength else { return text }
        var splice = Splice()
        for (range, replacement) in known.replacements(in: Array(text.utf8), isRequest: isRequest) {
            splice.replace(range, with: replacement)
        }
        return splice.applied(to: text)
    }

    /// `nil` if `walk` would go too deep.
    func nested<Result>(_ walk: () -> Result?) -> Result? {
        guard depth < Self.deepest else { return nil }
        depth += 1
        defer { depth -= 1 }
        return walk()
    }

    /// Whether a secret is looked for elsewhere only as a whole word, or `nil` if it would turn up by chance even so.
    private static func spreadsAsWord(_ value: String, in field: NamedField) -> Bool? {
        let length = value.utf8.count
        switch ValueShape(value) {
        case .generated: return false
        case let shape where field.sensitivity < .credential: return shape == .mixed && length >= 16 ? true : nil
        case .mixed: return length < 8
        case .number: return true
        case .keyword: return nil
        default:
            let isName = NamedField(value).sensitivity > .none
            return length >= 16 || length >= 8 && field.sensitivity >= .password && !isName ? true : nil
        }
    }

    /// The password in `Basic` credentials, or the token among those of `OAuth`, may stand alone elsewhere.
    private func learnParts(of credential: String, scheme: String, kind: String, field: NamedField) {
        if scheme.equalsIgnoringCase("Basic"), let pair = base64Decoded(credential).flatMap({ String(exactly: $0) }) {
            _ = hide(Self.secret(inCredentials: pair), in: field, kind: kind)
        } else if credential.hasBytes(",") {
            _ = redacted(freeText: credential, followsURLs: false)
        }
    }

    /// The password of `user:password`, or the user where that is all there is, as it is then a key.
    static func secret(inCredentials pair: String) -> String {
        let (user, password) = pair.cut(at: ":")
        guard let password, !password.isEmpty else { return user }
        return ValueShape(user) == .generated && ValueShape(password) != .generated ? user : password
    }

    private static func place(_ kind: String, _ field: NamedField) -> String {
        field.name.isEmpty ? kind : "\(kind) \(shortened(field.name))"
    }
}
