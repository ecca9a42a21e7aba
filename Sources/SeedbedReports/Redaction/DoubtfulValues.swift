import SeedbedEngine

/// The values that look generated, under names that do not say what they are.
///
/// They wait here until the traffic has been read, as a value that is an id anywhere is one everywhere.
struct DoubtfulValues {
    /// A shorter value is not taken for a generated one, unless its name says so.
    static let shortest = 12
    private static let longest = 4096
    /// How PNG, JPEG, GIF and WebP start in base64.
    private static let pictures = ["iVBORw0K", "/9j/", "R0lGOD", "UklGR"]

    private var waiting: [(value: String, name: String)] = []
    private var isWaiting: Set<String> = []
    /// Their hashes, as an archive may have millions.
    private var identifiers: Set<Int> = []
    /// What ids start with, where they say their kind, as `cus_…` does.
    private var identifierPrefixes: Set<String> = []

    mutating func note(_ value: String, in field: NamedField) {
        guard (Self.shortest...Self.longest).contains(value.utf8.count), Self.isToken(value) else { return }
        if field.sensitivity == .kept || field.role == .identifier {
            identifiers.insert(value.lowercased().hashValue)
            if field.role == .identifier, identifierPrefixes.count < 1000, let prefix = Self.split(value).prefix {
                identifierPrefixes.insert(prefix)
            }
        } else if field.role == .unknown || field.role == .card, !isWaiting.contains(value), Self.looksRandom(value) {
            isWaiting.insert(value)
            waiting.append((value, field.name))
        }
    }

    /// Those that no name has shown to be ids, in the order in which they were met. A prefix such as `inv_` is no part.
    mutating func take() -> [String] {
        let values = waiting.filter { !isIdentifier($0.value, named: $0.name) }.map { Self.split($0.value).rest }
        waiting = []
        isWaiting = []
        // A journal's redactor lives as long as its server.
        if identifiers.count > 1_000_000 { identifiers = [] }
        return values
    }

    private func isIdentifier(_ value: String, named name: String) -> Bool {
        if identifiers.contains(value.lowercased().hashValue) { return true }
        if name.isEmpty, UUID(uuidString: value) != nil { return true }
        guard let prefix = Self.split(value).prefix, !identifierPrefixes.isEmpty else { return false }
        // Where ids say their kind, `"customer": "cus_…"` refers to one. An invitation's code lets its holder in.
        let words = FieldName(name).words
        return identifierPrefixes.contains(prefix)
            || words.contains { Self.abbreviates(prefix, $0) } && !FieldName(name).grantsEntry
    }

    private static func split(_ value: String) -> (prefix: String?, rest: String) {
        guard case (let prefix, let rest?) = value.cut(at: "_"), (2...8).contains(prefix.utf8.count),
            prefix.utf8.allSatisfy(\.isLowercase), rest.utf8.count >= shortest
        else { return (nil, value) }
        return (prefix, rest)
    }

    /// Whether both start alike, and the word has the other letters in their order, as `account` has those of `acct`.
    private static func abbreviates(_ short: String, _ word: String) -> Bool {
        var missing = short[...]
        for letter in word where letter == missing.first { missing.removeFirst() }
        return missing.isEmpty && short.first == word.first
    }

    private static func isToken(_ value: String) -> Bool {
        value.utf8.allSatisfy { $0.isNameCharacter || $0.isOne(of: "+/=.") }
    }

    /// Numbers, paths, versions, and pictures or sentences in base64 can pass for generated too.
    private static func looksRandom(_ value: String) -> Bool {
        let bytes = Array(value.utf8)
        guard bytes.contains(where: \.isLetter), ValueShape(value) == .generated, !Placeholder.occurs(in: value),
            !pictures.contains(where: value.hasPrefix), !bytes.dropLast(2).contains(ASCII.equals)
        else { return false }
        if bytes.contains(ASCII.slash) {
            let isBase64 = !bytes.contains { $0.isOne(of: "-_.") } && bytes.contains(where: \.isUppercase)
            guard isBase64, bytes.count.isMultiple(of: 4) else { return false }
        }
        // Words and numbers with marks between them, as in `v1.2-rc1.build5`, switch no more than once in a piece.
        let pieces = bytes.split { !$0.isAlphanumeric }
        let isMixed = pieces.contains { $0.count >= shortest || FieldName(String(lossy: $0)).words.count > 2 }
        return isMixed && base64Decoded(value)?.plainText?.hasBytes(" ") != true
    }
}
