import SeedbedEngine

/// A position in YAML text, which knows its line's indentation.
///
/// All of YAML's syntax is ASCII, so it looks at one byte at a time. Past the end it sees NUL.
struct YAMLCursor {
    let bytes: [UInt8]
    var offset = 0
    private(set) var lineStart = 0
    /// The spaces at the start of the line.
    private(set) var indent = 0
    /// The first byte of the line that is no space or tab.
    private var firstToken = 0

    init(_ bytes: [UInt8]) {
        self.bytes = bytes
        enterLine()
    }

    var current: Unicode.Scalar { peek(0) }
    var column: Int { offset - lineStart }
    var isAtEnd: Bool { offset >= bytes.count }
    var isFirstOnLine: Bool { offset == firstToken }
    var isAtComment: Bool { current == "#" && (offset == lineStart || peek(-1).isBlank) }
    var isAtDocumentMarker: Bool { isAt(marker: "-") || isAt(marker: ".") }
    var isPastDocument: Bool { isAtEnd || isAtDocumentMarker }

    /// Whether the white space right before the cursor holds a tab.
    var followsTab: Bool {
        var distance = -1
        while peek(distance) == " " { distance -= 1 }
        return peek(distance) == "\t"
    }

    func peek(_ distance: Int) -> Unicode.Scalar {
        let index = offset + distance
        return index >= 0 && index < bytes.count ? Unicode.Scalar(bytes[index]) : "\0"
    }

    /// Whether the line starts here with `---` or `...`.
    func isAt(marker: Unicode.Scalar) -> Bool {
        offset == lineStart && current == marker && peek(1) == marker && peek(2) == marker && peek(3).isSeparator
    }

    /// Whether `indicator` stands here as syntax, and not as the start of a word.
    func isAt(_ indicator: Unicode.Scalar, inFlow: Bool = false) -> Bool {
        current == indicator && (peek(1).isSeparator || inFlow && peek(1).isFlowIndicator)
    }

    func text(from start: Int) -> String { String(lossy: bytes[start..<offset]) }

    mutating func skip(while isSkipped: (Unicode.Scalar) -> Bool) {
        while offset < bytes.count && isSkipped(Unicode.Scalar(bytes[offset])) { offset += 1 }
    }

    mutating func skipBlanks() { skip(while: \.isBlank) }
    mutating func skipToLineEnd() { skip { $0 != "\n" } }

    /// Moves from a line break to the next line's first token.
    mutating func nextLine() {
        offset += 1
        enterLine()
    }

    /// Moves from a line break past the empty lines after it, and counts them.
    mutating func skipEmptyLines() -> Int {
        var count = -1
        while current == "\n" {
            nextLine()
            count += 1
        }
        return count
    }

    /// Moves past white space, comments and line breaks.
    mutating func skipToToken() {
        skipBlanks()
        while true {
            if isAtComment { skipToLineEnd() }
            guard current == "\n" else { return }
            nextLine()
        }
    }

    /// Moves to the end of a plain scalar's text on this line, before any blanks that follow it.
    mutating func skipPlainText(inFlow: Bool) {
        var end = offset
        while offset < bytes.count {
            let character = Unicode.Scalar(bytes[offset])
            if character == "\n" || inFlow && character.isFlowIndicator { break }
            if character == ":" && isAt(":", inFlow: inFlow) || character == "#" && isAtComment { break }
            offset += 1
            if !character.isBlank { end = offset }
        }
        offset = end
    }

    func isAtPlainText(inFlow: Bool) -> Bool {
        switch current {
        case "-", "?", ":": !isAt(current, inFlow: inFlow)
        case "#", "&", "*", "!", "|", ">", "'", "\"", "%", "@", "`": false
        default: !current.isFlowIndicator && !current.isSeparator
        }
    }

    /// Whether a key and its colon stand here, on one line.
    var isAtKey: Bool {
        var ahead = self
        while ahead.current == "&" || ahead.current == "!" {
            ahead.skip { !$0.isSeparator }
            ahead.skipBlanks()
        }
        let opening = ahead.current
        if opening == "\"" || opening == "'" {
            repeat {
                ahead.offset += 1
                while ahead.current != opening {
                    if ahead.current == "\\" && opening == "\"" { ahead.offset += 1 }
                    if ahead.current == "\n" || ahead.isAtEnd { return false }
                    ahead.offset += 1
                }
                ahead.offset += 1
            } while opening == "'" && ahead.current == "'"
        } else if opening == "*" {
            ahead.skip { !$0.isSeparator }
        } else if ahead.isAtPlainText(inFlow: false) {
            ahead.skipPlainText(inFlow: false)
        }
        ahead.skipBlanks()
        return ahead.isAt(":")
    }

    private mutating func enterLine() {
        lineStart = offset
        skip { $0 == " " }
        indent = column
        skipBlanks()
        firstToken = offset
    }
}

extension Unicode.Scalar {
    var isBlank: Bool { self == " " || self == "\t" }
    var isSeparator: Bool { isBlank || self == "\n" || self == "\0" }
    var isFlowIndicator: Bool { self == "," || self == "[" || self == "]" || self == "{" || self == "}" }
}
