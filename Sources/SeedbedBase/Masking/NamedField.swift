#if HAS_ENGINE
/// A name in traffic, and which values under it are secrets. Messages, logs and recordings all use this type.
package struct NamedField: Sendable {
    /// Which values under a name are secrets.
    package enum Sensitivity: Sendable, Comparable {
        /// None, as the user asked.
        case kept
        /// Only those whose shape gives them away.
        case none
        /// Those that look generated. The name is often harmless, as `key` and `code` are.
        case ifGenerated
        /// All but words and numbers.
        case unlessPlain
        /// All but counts, URLs, media types, times and messages.
        case credential
        /// All, however short or plain.
        case password
        /// All, as the user asked.
        case forced
    }

    package static let unnamed = NamedField("")
    /// For a value in a format that has no names, where nothing could tell an id from a secret.
    package static let nameless = unnamed.with(.ordinary)

    package private(set) var name: String
    package var sensitivity: Sensitivity
    package private(set) var role: FieldRole
    /// Whether the name tells something about a thing, as `token_type` does.
    private let isDescriptor: Bool
    /// Whether the name only says "the thing itself", as `value` does.
    private let isFiller: Bool
    /// Whether another member of its JSON object may say what it holds, as `name` does for `value`.
    package let isNamedBySibling: Bool
    private var isPlural: Bool
    private var isInherited = false

    package init(_ name: String) {
        let all = FieldName(name).words.filter { $0.utf8.first?.isDigit == false }
        var words = all
        while let last = words.last, Vocabulary.fillers.contains(last) { words.removeLast() }
        self.name = name
        isFiller = words.isEmpty && !all.isEmpty
        isNamedBySibling = Vocabulary.valueKeys.contains(name.lowercased())
        isDescriptor =
            Vocabulary.descriptors.contains(words.last ?? "")
            || words.count > 1 && Vocabulary.questions.contains(words[0])
        isPlural = Vocabulary.plurals.contains(words.last ?? "")
        sensitivity = Vocabulary.sensitivity(of: words, isDescriptor: isDescriptor)
        role = FieldRole(words, of: name)
    }

    /// For a value that has no name, and whose place says what it is.
    package init(unnamed sensitivity: Sensitivity) {
        self = .unnamed
        self.sensitivity = sensitivity
    }

    /// The same field with a lower sensitivity, for a place where its name means less. A user's own rule is kept.
    package func limited(to limit: Sensitivity) -> NamedField {
        var copy = self
        if sensitivity != .forced { copy.sensitivity = min(sensitivity, limit) }
        return copy
    }

    package func with(_ role: FieldRole) -> NamedField {
        var copy = self
        copy.role = role
        return copy
    }

    /// The field of each element, where the value is a list.
    package var element: NamedField {
        var copy = self
        copy.isPlural = false
        copy.isInherited = true
        return copy
    }

    /// A field inside this one. Each level down inherits less sensitivity, unless the user named the field.
    package func child(_ own: NamedField) -> NamedField {
        guard sensitivity != .none, own.sensitivity != .kept else { return passesRole(to: own) ? own.with(role) : own }
        guard sensitivity != .kept else { return own.sensitivity == .none ? self : own }
        var inherited = element
        if sensitivity == .forced || own.isFiller {
            inherited.sensitivity = sensitivity
        } else if own.isDescriptor {
            inherited.sensitivity = own.name.equalsIgnoringCase("id") && !isInherited ? .ifGenerated : .none
        } else if sensitivity >= .credential {
            inherited.sensitivity = isPlural ? sensitivity : .unlessPlain
        } else {
            inherited.sensitivity = sensitivity == .ifGenerated && isInherited ? .none : .ifGenerated
        }
        return inherited.sensitivity > own.sensitivity ? inherited : own
    }

    /// As in `{"id": {"value": …}}`, `{"hashes": {"blake": …}}` and `{"card": {"number": …}}`.
    private func passesRole(to inner: NamedField) -> Bool {
        role == .identifier && inner.role == .unknown && (inner.isFiller || name.hasSuffix("s"))
            || role == .card && inner.name.equalsIgnoringCase("number")
    }

    /// A member of a JSON object under this name.
    ///
    /// - Parameters:
    ///   - siblings: The object's members, of which one may name it, as in `{"name": "DB_PASSWORD", "value": …}`.
    ///   - field: Makes the field of a name.
    package func member(
        _ own: NamedField, beside siblings: [JSON.Member], field: (String) -> NamedField = { NamedField($0) }
    ) -> NamedField {
        let inner = child(own)
        guard own.isNamedBySibling, inner.sensitivity != .kept else { return inner }
        let names = siblings.compactMap { sibling -> NamedField? in
            guard let text = sibling.value.string, text.utf8.count < 100 else { return nil }
            if Vocabulary.nameKeys.contains(sibling.key.lowercased()) { return field(text) }
            // A patch's value is judged as if it stood at its path (RFC 6902, section 4).
            guard sibling.key == "path", siblings.contains(where: { $0.key == "op" }) else { return nil }
            return text.pieces("/").reduce(Self.unnamed) {
                $1 == "-" || Int($1) != nil ? $0.element : $0.child(field($1))
            }
        }
        let start = names.first { $0.role != .unknown }.map { inner.with($0.role) } ?? inner
        return names.first { $0.sensitivity == .kept }
            ?? names.reduce(start) { $1.sensitivity > $0.sensitivity ? $1 : $0 }
    }

    /// A segment of a path is named by the one before it, as in `/reset-password/…`. A webhook's or a bot's is its key.
    package static func segment(
        _ index: Int, of path: [String], isWebhook: Bool, field: (String) -> NamedField = { NamedField($0) }
    ) -> NamedField {
        let segment = path[index].cut(at: ";").before
        let isKey = segment.hasPrefix("bot") && segment.hasBytes(":") || isWebhook && index == path.count - 1
        if isKey, segment.utf8.count >= 20, UUID(uuidString: segment) == nil {
            return NamedField(unnamed: .ifGenerated)
        }
        guard index > 0, path[index - 1].utf8.count < 30 else { return unnamed.with(.segment) }
        let named = field(path[index - 1]).limited(to: .ifGenerated)
        if named.sensitivity == .none, Vocabulary.linkWords.contains(named.name) { return named }
        // A plural names a collection, and is followed by an id.
        return named.sensitivity == .none || named.sensitivity == .ifGenerated && named.name.hasSuffix("s")
            ? unnamed.with(.segment) : named
    }
}

extension NamedField {
    /// Whether a value under this name is a secret as a whole.
    package func isSecret(_ value: String) -> Bool {
        if isCardNumber(value) { return true }
        guard sensitivity > .none else { return sensitivity == .none && ValueShape.isKnownKey(value) }
        guard !value.isEmpty, !Placeholder.isOne(value) else { return false }
        switch (sensitivity, ValueShape(value)) {
        case (.forced, _), (_, .generated), (.unlessPlain..., .mixed): return true
        case (.credential..., .word), (.credential..., .phrase): return !isTicker(value)
        case (.password, _): return value != "true" && value != "false"
        case (.credential, .number): return value.utf8.count >= 4 && value.utf8.allSatisfy(\.isDigit)
        case (_, .word), (_, .mixed): return name.equalsIgnoringCase("auth") && value.hasBytes(":")
        default: return false
        }
    }

    /// Whether the value is a payment card's number. An id may look like one by chance.
    package func isCardNumber(_ value: String) -> Bool {
        guard sensitivity != .kept, role != .identifier, role != .segment, let card = CardNumber(value) else {
            return false
        }
        return role == .card || card.hasKnownIssuer
    }

    /// Any cookie may be a session, so only a plain preference is no secret, such as a theme or a time zone.
    package func isSecret(cookie value: String) -> Bool {
        let isNamed = sensitivity > .none || FieldName(name).words.contains(where: Vocabulary.identifying.contains)
        return switch ValueShape(value) {
        case .keyword: sensitivity == .forced
        case .word: isNamed || name.isEmpty || value.utf8.count > 32
        case .number: isNamed || value.utf8.count > 4
        case .reference: isNamed || value.hasPrefix("{")
        case .mixed: isNamed || value.utf8.count > 1
        case .phrase, .generated: true
        }
    }

    /// Whether a value that the app sends is too short to tell: a few digits as a `code`, or a few letters and digits
    /// as a `key`. A message masks it.
    package func isDoubtful(_ value: String) -> Bool {
        guard sensitivity == .ifGenerated, value.utf8.count >= 4, value.utf8.allSatisfy(\.isAlphanumeric),
            !Placeholder.occurs(in: value)
        else { return false }
        guard FieldName(name).words.last == "code" else { return ValueShape(value) == .mixed }
        return value.utf8.count <= 8 && value.utf8.allSatisfy(\.isDigit)
    }

    /// Whether it names a currency, as in `token=ETH`.
    private func isTicker(_ value: String) -> Bool {
        (2...5).contains(value.utf8.count) && value.utf8.allSatisfy(\.isUppercase)
            && FieldName(name).words.allSatisfy(Vocabulary.tradeWords.contains)
    }
}
#endif
