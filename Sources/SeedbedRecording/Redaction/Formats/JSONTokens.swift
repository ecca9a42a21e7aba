import SeedbedCore

/// The tokens of JSON that `JSONReader` has found valid, as places in its bytes.
///
/// Walking with the reader itself makes text of every key and value, which took a third of a report's time.
struct JSONTokens {
    struct Token {
        enum Kind {
            case object
            case list
            /// The end of an object or a list.
            case end
            case string
            case number
            /// `true`, `false` or `null`.
            case word
        }

        let kind: Kind
        let range: Range<Int>
        let hasEscapes: Bool
        fileprivate let spelling: UnsafeRawBufferPointer

        /// The bytes as they are written, without a string's quotes.
        var content: UnsafeRawBufferPointer {
            kind == .string ? UnsafeRawBufferPointer(rebasing: spelling[1..<spelling.count - 1]) : spelling
        }

        var text: String { hasEscapes ? JSON(parsing: Data(spelling))?.string ?? "" : String(lossy: content) }
    }

    private let bytes: UnsafeRawBufferPointer
    private var index = 0

    /// No token may outlive the bytes.
    init(validJSON bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

    /// Commas and colons are passed over.
    mutating func next() -> Token {
        let start = bytes.end(from: index) { $0.isSpace || $0 == ASCII.comma || $0 == ASCII.colon }
        var (kind, last, hasEscapes) = (Token.Kind.end, start, false)
        switch start < bytes.count ? bytes[start] : ASCII.closeBracket {
        case ASCII.openBrace: kind = .object
        case ASCII.openBracket: kind = .list
        case ASCII.closeBrace, ASCII.closeBracket: break
        case ASCII.quote:
            kind = .string
            last = bytes.end(from: start + 1, while: Self.isPlain)
            while last < bytes.count, bytes[last] == ASCII.backslash {
                hasEscapes = true
                last = bytes.end(from: last + 2, while: Self.isPlain)
            }
        case let first:
            kind = first.isLetter ? .word : .number
            last = bytes.end(from: start + 1) { $0.isNameCharacter || $0 == ASCII.period || $0 == ASCII.plus } - 1
        }
        index = min(last + 1, bytes.count)
        let spelling = UnsafeRawBufferPointer(rebasing: bytes[start..<index])
        return Token(kind: kind, range: start..<index, hasEscapes: hasEscapes, spelling: spelling)
    }

    /// Moves past the object or the list that the latest token opened, if it did.
    mutating func skipRest(of token: Token) {
        guard token.kind == .object || token.kind == .list else { return }
        while case let inner = next(), inner.kind != .end { skipRest(of: inner) }
    }

    private static func isPlain(_ byte: UInt8) -> Bool { byte != ASCII.quote && byte != ASCII.backslash }
}
