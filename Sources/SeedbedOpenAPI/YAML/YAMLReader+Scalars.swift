import SeedbedEngine

extension YAMLReader {
    mutating func plainScalar(_ text: String, _ properties: Properties, at offset: Int) throws -> Node {
        try scalar(text, isPlain: true, properties, at: offset)
    }

    mutating func scalar(_ text: String, isPlain: Bool, _ properties: Properties, at offset: Int) throws -> Node {
        var value = JSON.string(text)
        if let tag = properties.tag {
            let types = ["null": "null", "bool": "boolean", "int": "number", "float": "number"]
            if let type = types.first(where: { Self.standardTagPrefix + $0.key == tag })?.value {
                value = try resolve(text, at: offset)
                guard value.typeName == type else { throw error("this is no \(type), as its tag says", at: offset) }
            }
        } else if isPlain {
            if Self.hasNoBreakSyntax(text) {
                builder.warnings.add(
                    "a no-break space makes this plain text; use a plain space", in: builder.source, at: offset)
            }
            value = try resolve(text, at: offset)
        }
        return anchored(try builder.node(.scalar(value), at: offset), properties)
    }

    /// Whether the first word starts with a no-break space, or has one after a dash or a colon.
    private static func hasNoBreakSyntax(_ text: String) -> Bool {
        var previous: Unicode.Scalar = ":"
        for character in text.unicodeScalars {
            if character == " " || character == "\u{A0}" {
                return character != " " && (previous == ":" || previous == "-")
            }
            previous = character
        }
        return false
    }

    /// The value of plain text by the core schema, in which `yes`, `no` and a date are strings.
    private func resolve(_ text: String, at offset: Int) throws -> JSON {
        switch Unicode.Scalar(text.utf8.first ?? 0) {
        case "\0", "~", "n", "N": ["", "~", "null", "Null", "NULL"].contains(text) ? .null : .string(text)
        case "t", "T": ["true", "True", "TRUE"].contains(text) ? .bool(true) : .string(text)
        case "f", "F": ["false", "False", "FALSE"].contains(text) ? .bool(false) : .string(text)
        case "0"..."9", "+", "-", ".": try number(text, at: offset).map(JSON.number) ?? .string(text)
        default: .string(text)
        }
    }

    /// A number in JSON's spelling, or `nil` if the text is none.
    private func number(_ text: String, at offset: Int) throws -> String? {
        guard ![".nan", ".NaN", ".NAN"].contains(text) else {
            throw error("JSON has no NaN; if this is text, put it in quotes", at: offset)
        }
        for (prefix, radix) in [("0x", 16), ("0o", 8)] where text.hasPrefix(prefix) {
            let digits = text.utf8.dropFirst(2)
            guard !digits.isEmpty, digits.allSatisfy({ $0.hexValue.map { $0 < radix } ?? false }) else { return nil }
            // Past 64 bits it is a hash or an address, whose digits matter.
            return UInt64(String(lossy: digits), radix: radix).map { String($0) }
        }
        let sign = text.hasPrefix("-") ? "-" : ""
        var rest = text.utf8.dropFirst(text.hasPrefix("+") ? 1 : sign.count)
        if [".inf", ".Inf", ".INF"].contains(String(lossy: rest)) { return sign + "1e999" }
        let whole = rest.prefix(while: \.isDigit)
        rest = rest.dropFirst(whole.count)
        var fraction = ""
        if rest.first == ASCII.period {
            fraction = String(lossy: rest.dropFirst().prefix(while: \.isDigit))
            rest = rest.dropFirst(fraction.count + 1)
        }
        guard !whole.isEmpty || !fraction.isEmpty else { return nil }
        guard rest.first.map("eE".utf8.contains) ?? true, rest.last?.isDigit ?? true else { return nil }
        let significant = String(lossy: whole.drop { $0 == ASCII.zero })
        let spelling =
            sign + (significant.isEmpty ? "0" : significant) + (fraction.isEmpty ? "" : "." + fraction)
            + String(lossy: rest)
        return rest.isEmpty || JSON.isValid(Data(spelling.utf8)) ? spelling : nil
    }

    // MARK: Plain text

    mutating func plainText(parent: Int, inFlow: Bool) -> String {
        let start = cursor.offset
        cursor.skipPlainText(inFlow: inFlow)
        var text = cursor.text(from: start)
        while true {
            var ahead = cursor
            ahead.skipBlanks()
            guard ahead.current == "\n" else { return text }
            let emptyLines = ahead.skipEmptyLines()
            guard ahead.indent > parent, !ahead.isPastDocument else { return text }
            let start = ahead.offset
            ahead.skipPlainText(inFlow: inFlow)
            guard ahead.offset > start else { return text }
            text += Self.fold(emptyLines) + ahead.text(from: start)
            cursor = ahead
        }
    }

    /// What a line break and the empty lines after it stand for.
    private static func fold(_ emptyLines: Int) -> String { emptyLines == 0 ? " " : lineBreaks(emptyLines) }

    private static func lineBreaks(_ count: Int) -> String { String(repeating: "\n", count: count) }

    // MARK: In quotes

    mutating func quotedText(parent: Int) throws -> String {
        let opening = cursor.offset
        let quote = cursor.current
        var text = ""
        cursor.offset += 1
        while true {
            let start = cursor.offset
            cursor.skip { $0 != quote && $0 != "\n" && ($0 != "\\" || quote == "'") }
            var end = cursor.offset
            while cursor.current == "\n" && end > start && Unicode.Scalar(cursor.bytes[end - 1]).isBlank { end -= 1 }
            text += String(lossy: cursor.bytes[start..<end])

            if cursor.current == "'" && cursor.peek(1) == "'" {
                text += "'"
                cursor.offset += 2
            } else if cursor.current == quote {
                cursor.offset += 1
                return text
            } else if cursor.current == "\\" && cursor.peek(1) != "\n" {
                text.unicodeScalars.append(try escape())
            } else {
                let isJoined = cursor.current == "\\"
                if isJoined { cursor.offset += 1 }
                let emptyLines = cursor.skipEmptyLines()
                guard !cursor.isPastDocument, cursor.indent > parent else {
                    throw error("this quote is not closed; close it, or indent the lines that continue it", at: opening)
                }
                text += isJoined ? Self.lineBreaks(emptyLines) : Self.fold(emptyLines)
            }
        }
    }

    private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
        "0": "\0", "a": "\u{7}", "b": "\u{8}", "t": "\t", "\t": "\t", "n": "\n", "v": "\u{B}", "f": "\u{C}", "r": "\r",
        "e": "\u{1B}", " ": " ", "\"": "\"", "/": "/", "\\": "\\", "N": "\u{85}", "_": "\u{A0}", "L": "\u{2028}",
        "P": "\u{2029}",
    ]

    private mutating func escape() throws -> Unicode.Scalar {
        let start = cursor.offset
        if let character = Self.escapes[cursor.peek(1)] {
            cursor.offset += 2
            return character
        }
        let code = try numericEscape()
        if let character = Unicode.Scalar(code) { return character }
        // JSON spells a character beyond U+FFFF as two surrogates.
        guard let lead = UInt16(exactly: code), UTF16.isLeadSurrogate(lead), cursor.current == "\\",
            let trail = UInt16(exactly: try numericEscape()), UTF16.isTrailSurrogate(trail),
            let character = String(decoding: [lead, trail], as: UTF16.self).unicodeScalars.first
        else { throw error("this escape is no Unicode character", at: start) }
        return character
    }

    private mutating func numericEscape() throws -> UInt32 {
        let lengths: [Unicode.Scalar: Int] = ["x": 2, "u": 4, "U": 8]
        let length = lengths[cursor.peek(1)] ?? 0
        let digits = cursor.bytes.dropFirst(cursor.offset + 2).prefix(length).prefix { $0.hexValue != nil }
        guard digits.count == length, let code = UInt32(String(lossy: digits), radix: 16) else {
            throw error("unknown escape; write a backslash as \\\\, or use single quotes")
        }
        cursor.offset += 2 + length
        return code
    }

    // MARK: After | or >

    mutating func blockText(parent: Int) throws -> String {
        let isFolded = cursor.current == ">"
        var (width, chomping) = try blockHeader(parent: parent)
        var text = ""
        var emptyLines = 0
        var widestEmptyLine = 0
        // Whether the line before can be folded into the next. It is `nil` before the first line.
        var wasFoldable: Bool?
        while cursor.current == "\n" {
            cursor.nextLine()
            if cursor.lineStart == cursor.bytes.count || cursor.isAtDocumentMarker { break }
            let isBlank = cursor.current == "\n" || cursor.isAtEnd
            if isBlank && cursor.column == cursor.indent && cursor.indent <= width ?? .max {
                emptyLines += 1
                widestEmptyLine = max(widestEmptyLine, cursor.indent)
                continue
            }
            guard cursor.indent >= width ?? parent + 1 else {
                if isBlank { throw error("a tab indents this line of a block of text; use spaces") }
                break
            }
            guard width != nil || widestEmptyLine <= cursor.indent else {
                throw error("an empty line above has more spaces than this first line of the text; remove them")
            }
            let margin = width ?? cursor.indent
            let isFoldable = isFolded && cursor.column == margin
            text +=
                isFoldable && wasFoldable == true
                ? Self.fold(emptyLines) : Self.lineBreaks(emptyLines + (wasFoldable == nil ? 0 : 1))
            cursor.skipToLineEnd()
            text += cursor.text(from: cursor.lineStart + margin)
            width = margin
            wasFoldable = isFoldable
            emptyLines = 0
        }
        if chomping == "-" { return text }
        return text + Self.lineBreaks((wasFoldable == nil ? 0 : 1) + (chomping == "+" ? emptyLines : 0))
    }

    /// The text's indentation if it is stated, and `+` or `-` for what becomes of its last line breaks.
    private mutating func blockHeader(parent: Int) throws -> (width: Int?, chomping: Unicode.Scalar?) {
        var width: Int?
        var chomping: Unicode.Scalar?
        while true {
            cursor.offset += 1
            switch cursor.current {
            case "1"..."9" where width == nil: width = Int(String(cursor.current)).map { max(parent, 0) + $0 }
            case "+" where chomping == nil, "-" where chomping == nil: chomping = cursor.current
            default:
                try endLine()
                return (width, chomping)
            }
        }
    }
}
