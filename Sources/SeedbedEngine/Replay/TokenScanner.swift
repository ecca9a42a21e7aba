#if HAS_ENGINE
/// Goes through the stretches of a text that could be fresh on their own: in a file's name, in JSON inside a query
/// item, or in XML. A token comes first as a whole, and then each of its parts.
struct TokenScanner {
    private let bytes: [UInt8]
    private var index = 0
    /// The latest run of letters, digits, `-`, `_` and `.`, and the one before it.
    private var token = 0..<0
    private var previous = 0..<0

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    mutating func skip(to offset: Int) { index = max(index, offset) }

    /// The next stretch, and the name that stands before it.
    mutating func next() -> (range: Range<Int>, name: String?)? {
        index = bytes[index...].prefix { !$0.isNameCharacter }.endIndex
        guard index < bytes.count else { return nil }
        let rest = bytes[index...]
        let isNewToken = index >= token.upperBound
        if isNewToken {
            previous = token
            token = rest.prefix { $0.isNameCharacter || $0 == ASCII.period }.indices
        }
        let start = index
        if let length = Timestamp.prefix(of: rest)?.length ?? ValueShape.uuidLength(in: rest) {
            index += length
        } else if isNewToken {
            return (token, name)
        } else {
            // A placeholder may have taken the place of a secret in the middle of a word.
            let run = rest.prefix(while: \.isAlphanumeric)
            let inner = run.indices.dropFirst().first { Placeholder.length(in: bytes[$0...]) != nil }
            index = Placeholder.length(in: rest).map { start + $0 } ?? inner ?? max(run.endIndex, start + 1)
        }
        return (start..<index, isNewToken ? name : nil)
    }

    /// The token before this one, if what divides them is that of `a=1`, `"a":"1"`, `a="1"` or `<a>1`.
    private var name: String? {
        let gap = bytes[previous.upperBound..<token.lowerBound].filter { !$0.isOne(of: "\"' \\") }
        guard !previous.isEmpty, gap.count == 1, gap[0].isOne(of: "=:>") else { return nil }
        let isClosingTag = previous.lowerBound > 0 && bytes[previous.lowerBound - 1] == ASCII.slash
        return isClosingTag ? nil : String(lossy: bytes[previous])
    }
}
#endif
