#if HAS_ENGINE
/// Finds the parts of a request that are made anew on each run, so that a replay cannot ask for them.
final class FreshValues {
    /// A value, divided into what stays and what is fresh.
    enum Piece {
        case fixed(String)
        /// - Parameters:
        ///   - recorded: What it was, unless that was a secret which the app will not send as its placeholder.
        ///   - cause: Why it is fresh, such as "a time".
        case fresh(glob: String, recorded: String?, cause: String)
        /// A redacted value of the app's own, which its last few characters tell from others.
        case ending(String)
    }

    /// The request that is being looked at.
    var exchange: Exchange?
    /// Each place that had a fresh value, and why it is one.
    private(set) var wildcards: Set<ReplayPlan.Wildcard> = []
    private(set) var usedNames: Set<String> = []

    private let ignored: Set<String>
    private let provenance: Provenance
    /// Whether placeholders already show each secret.
    private let isRedacted: Bool
    private let endings: [String: String]
    private var names: [String: (role: FreshName, field: NamedField)] = [:]

    init(_ exchanges: [Exchange], ignoring ignored: [String], isRedacted: Bool, endings: [String: String]) {
        self.ignored = Set(ignored.map(Self.key))
        provenance = Provenance(exchanges)
        self.isRedacted = isRedacted
        self.endings = endings
    }

    /// The spelling that names share if they differ only in case, `-` and `_`.
    static func key(of name: String) -> String {
        let joined = FieldName(name).joined
        return joined.isEmpty ? name : joined
    }

    func isIgnored(_ name: String, at kind: String) -> Bool {
        guard !ignored.isEmpty, role(of: name) == .ignored else { return false }
        usedNames.insert(Self.key(of: name))
        wildcards.insert(.init(place: "\(kind) \(shortened(name))", cause: "ignored", isSecret: false))
        return true
    }

    /// The pieces of a value, or `nil` if none is fresh.
    func pieces(of value: String, named name: String, at kind: String) -> [Piece]? {
        if let piece = whole(value, named: name, at: kind) { return [piece] }
        guard role(of: name) != .cursor || Placeholder.occurs(in: value) else { return nil }
        let bytes = Array(value.utf8)
        var pieces: [Piece] = []
        var copied = 0
        var scanner = TokenScanner(bytes)
        while let (range, label) = scanner.next() {
            guard range.count < bytes.count,
                let piece = whole(String(lossy: bytes[range]), named: label ?? "", at: kind, shownAs: label ?? name)
            else { continue }
            pieces += [.fixed(String(lossy: bytes[copied..<range.lowerBound])), piece]
            copied = range.upperBound
            scanner.skip(to: copied)
        }
        return pieces.isEmpty ? nil : pieces + [.fixed(String(lossy: bytes[copied...]))]
    }

    /// The piece for a value that is fresh as a whole.
    func whole(_ value: String, named name: String, at kind: String, shownAs shown: String? = nil) -> Piece? {
        let isPlaceholder = Placeholder.isOne(value)
        let recorded = !Placeholder.occurs(in: value) || provenance.isGiven(placeholdersIn: value) ? value : nil
        if isIgnored(name, at: kind) { return .fresh(glob: "*", recorded: recorded, cause: "ignored") }
        // An app sends back the stand-in that an answer gave it, so another value there is another request.
        if endings[value] != nil, provenance.isGivenFirst(placeholdersIn: value) { return nil }
        guard let (cause, glob) = isPlaceholder ? ("a secret", "*") : cause(for: value, named: name) else { return nil }
        let shown = shown ?? name
        let place = shown.isEmpty ? kind : "\(kind) \(shortened(shown))"
        if wildcards.count < 1000 { wildcards.insert(.init(place: place, cause: cause, isSecret: isPlaceholder)) }
        if let ending = endings[value] { return .ending(ending) }
        return .fresh(glob: glob, recorded: recorded, cause: cause)
    }

    private func cause(for value: String, named name: String) -> (cause: String, glob: String)? {
        guard !value.isEmpty, let exchange else { return nil }
        let (role, field) = meaning(of: name)
        if !isRedacted, field.isSecret(value) { return ("a secret", "*") }
        if role != .cursor, let glob = timeGlob(for: value, named: name, in: exchange) { return ("a time", glob) }
        let isWord = !value.utf8.contains(where: \.isDigit) && ValueShape(value) != .generated
        switch role {
        case .cacheBuster where !isWord: return ("a cache buster", "*")
        // A short value with punctuation, such as the musical time signature 3/4, is no cryptographic signature.
        case .signature where !isWord && (value.utf8.count >= 8 || value.utf8.allSatisfy(\.isNameCharacter)):
            return ("a signature", "*")
        case .nonce: return ("a nonce", "*")
        case .possibleNonce where ValueShape(value) == .generated || name == "state" && isSignIn(exchange):
            return ("a nonce", "*")
        case .identifier where exchange.request.method != "GET" && Self.key(of: name).hasSuffix("requestid"):
            if ValueShape(value) == .generated && UUID(uuidString: value) == nil { return ("a nonce", "*") }
        default: break
        }
        if value.utf8.count == 36, UUID(uuidString: value) != nil {
            return provenance.isGiven(uuid: value, before: exchange.number) ? nil : ("a UUID", "*-*-*-*-*")
        }
        // What JavaScript's Math.random() gives, under a name such as "r".
        let isFraction = value.hasPrefix("0.") && value.utf8.count > 13 && Double(value) != nil
        return isFraction && ["", "r", "t", "v", "z"].contains(name) ? ("a cache buster", "*") : nil
    }

    private func timeGlob(for value: String, named name: String, in exchange: Exchange) -> String? {
        if let glob = Timestamp.glob(for: value) { return glob }
        if Timestamp.isDate(value), FreshName.signedDates.contains(name.lowercased()) {
            let items = FormField.parse(exchange.request.url.cut(at: "?").after ?? "")
            return items.contains { self.role(of: $0.name) == .signature } ? "*" : nil
        }
        let role = role(of: name)
        // A whole number of nine digits is too often something else.
        let mayBeSwiftDate = role == .time || value.utf8.contains(ASCII.period)
        guard role != .identifier,
            let date = Timestamp.date(counting: value)
                ?? (mayBeSwiftDate ? Timestamp.date(countingFromReference: value) : nil)
        else { return nil }
        let twoDays = 2.0 * 24 * 3600
        return role == .time || abs(date.timeIntervalSince(exchange.date)) < twoDays ? "*" : nil
    }

    private func isSignIn(_ exchange: Exchange) -> Bool {
        ["response_type", "redirect_uri", "code_challenge"].contains { exchange.request.query($0) != nil }
            || exchange.request.query("code").map(Placeholder.isOne) == true
    }

    private func role(of name: String) -> FreshName { meaning(of: name).role }

    private func meaning(of name: String) -> (role: FreshName, field: NamedField) {
        if let known = names[name] { return known }
        let isUnderscore = !name.isEmpty && name.allSatisfy { $0 == "_" }
        let role =
            ignored.contains(Self.key(of: name)) ? .ignored : FreshName(FieldName(name), isUnderscore: isUnderscore)
        if names.count >= 10_000 { names = [:] }
        let meaning = (role, NamedField(name))
        names[name] = meaning
        return meaning
    }
}
#endif
