import SeedbedEngine

/// The secrets found so far, to be found again in any spelling, in one pass however many there are.
struct KnownSecrets {
    /// Shorter values turn up by chance, so they are redacted only under their names.
    static let shortest = 6
    /// The words that show a short number beside them to be a secret, and not a count or an id that happens to equal it.
    private static let cues = wordSet("code pin otp totp passcode password token secret cvv ssn")

    /// Whether the value has so few digits, and nothing else, that other data may well equal it.
    static func isShortNumber(_ bytes: some Collection<UInt8>) -> Bool {
        bytes.count < 10 && bytes.allSatisfy(\.isDigit)
    }

    struct Secret {
        /// The placeholder in a response, and the one in a request.
        let replacement: (response: String, request: String)
        /// Whether it counts only with no letter or digit on either side.
        let isWord: Bool
    }

    private var secrets: [Data: Secret] = [:]
    /// The lengths of the secrets with each start, longest first.
    private var lengths: [Int: [Int]] = [:]
    /// A bit for each start that `lengths` has, which spares most positions the dictionary.
    private var starts: [UInt8] = []
    /// The length of the shortest secret. No spelling of it is shorter.
    private(set) var leastLength = Int.max

    var isEmpty: Bool { secrets.isEmpty }

    mutating func learn(_ value: String, as secret: Secret) {
        let plain = Unescaped(Array(value.utf8)).bytes
        guard plain.count >= Self.shortest else { return }
        leastLength = min(leastLength, plain.count)
        if starts.isEmpty { starts = Array(repeating: 0, count: (1 << Self.slotBits) / 8) }
        // A form spells a space as a plus, and a careless one leaves a plus to be read as a space.
        for sign in [nil, ASCII.plus, ASCII.space] {
            let spelling = plain.map { $0 == ASCII.plus || $0 == ASCII.space ? sign ?? $0 : $0 }
            guard secrets.updateValue(secret, forKey: Data(spelling)) == nil else { continue }
            let slot = Self.slot(of: spelling.prefix(Self.shortest).reduce(0) { $0 << 8 | UInt64($1) })
            starts[slot >> 3] |= 1 << (slot & 7)
            if !lengths[slot, default: []].contains(spelling.count) {
                lengths[slot] = (lengths[slot, default: []] + [spelling.count]).sorted(by: >)
            }
        }
    }

    /// The secret that is this very value.
    subscript(value: String) -> Secret? { secrets[Data(value.utf8)] }

    /// The replacement of each secret in the text: as it is, escaped, or inside base64 or hexadecimal digits.
    func replacements(in original: [UInt8], isRequest: Bool) -> [(range: Range<Int>, text: String)] {
        guard original.count >= leastLength else { return [] }
        let text = Unescaped(original)
        var found = matches(in: text.bytes).map { ($0, isRequest ? $1.replacement.request : $1.replacement.response) }
        for run in EncodedRun.all(in: text.bytes, holding: leastLength) {
            let inner = matches(in: run.decoded)
            guard let first = inner.first else { continue }
            var splice = Splice()
            for (range, secret) in inner { splice.replace(range, with: secret.replacement.response) }
            // In a request the placeholder must show, to become a wildcard.
            let spelling =
                isRequest ? first.secret.replacement.request : run.encoding(splice.applied(to: Data(run.decoded)))
            found.append((run.range, spelling))
        }
        return found.map { (text.originalRange(of: $0), $1) }
    }

    /// Whether a secret stands in binary data, also as UTF-16. A letter beside it may there be a length.
    func occur(in data: Data) -> Bool {
        guard !isEmpty else { return false }
        let bytes = [UInt8](data)
        return !matches(in: bytes, needsWholeWords: false).isEmpty || !replacements(in: bytes, isRequest: false).isEmpty
            || !matches(in: bytes.filter { $0 != 0 }, needsWholeWords: false).isEmpty
    }

    private func matches(in bytes: [UInt8], needsWholeWords: Bool = true) -> [(range: Range<Int>, secret: Secret)] {
        var found: [(range: Range<Int>, secret: Secret)] = []
        var latest: UInt64 = 0
        for index in bytes.indices {
            latest = latest << 8 | UInt64(bytes[index])
            let slot = Self.slot(of: latest)
            guard starts[slot >> 3] & 1 << (slot & 7) != 0, case let start = index + 1 - Self.shortest,
                start >= found.last?.range.upperBound ?? 0
            else { continue }
            let next = match(in: bytes, at: start, lengths: lengths[slot] ?? [], needsWholeWords: needsWholeWords)
            if let next { found.append(next) }
        }
        return found
    }

    private func match(in bytes: [UInt8], at start: Int, lengths: [Int], needsWholeWords: Bool) -> (
        range: Range<Int>, secret: Secret
    )? {
        for range in lengths.lazy.map({ start..<start + $0 }) where range.upperBound <= bytes.count {
            guard let secret = secrets[Data(bytes[range])] else { continue }
            if Self.isShortNumber(bytes[range]) && !Self.hasCue(around: range, in: bytes) { continue }
            let isAlone = !bytes[padded: start - 1].isAlphanumeric && !bytes[padded: range.upperBound].isAlphanumeric
            if isAlone || !secret.isWord || !needsWholeWords { return (range, secret) }
        }
        return nil
    }

    /// Whether a cue stands close by, in the same clause, field or path segment.
    private static func hasCue(around range: Range<Int>, in bytes: [UInt8]) -> Bool {
        func isInClause(_ byte: UInt8) -> Bool { !byte.isOne(of: ",/&{}\n") }
        let before = bytes[..<range.lowerBound].suffix(40).reversed().prefix(while: isInClause).reversed()
        let after = bytes[range.upperBound...].prefix(40).prefix(while: isInClause)
        return FieldName(String(lossy: Array(before)) + " " + String(lossy: after)).words.contains(where: cues.contains)
    }

    private static let slotBits = 20

    /// A hash of as many bytes as the shortest secret can have, given as the low end of a number.
    private static func slot(of bytes: UInt64) -> Int {
        let goldenRatio: UInt64 = 11_400_714_819_323_198_485
        let mask = UInt64.max >> (64 - 8 * shortest)
        let hash = (bytes & mask) &* goldenRatio
        return Int(hash >> (64 - slotBits))
    }
}
