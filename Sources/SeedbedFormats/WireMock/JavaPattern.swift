import SeedbedEngine

/// Respells one of Java's regular expressions for Foundation, whose classes are wider and whose syntax is stricter.
struct JavaPattern {
    /// Java's named classes, which take only ASCII.
    private static let classes = [
        "d": "0-9", "w": "0-9A-Za-z_", "s": #"\t-\r\x20"#, "Digit": "0-9", "Space": #"\t-\r\x20"#, "Lower": "a-z",
        "Upper": "A-Z", "Alpha": "A-Za-z", "Alnum": "0-9A-Za-z", "XDigit": "0-9A-Fa-f", "Blank": #"\t\x20"#,
        "ASCII": #"\x00-\x7F"#, "Graph": #"\x21-\x7E"#, "Print": #"\x20-\x7E"#, "Cntrl": #"\x00-\x1F\x7F"#,
        "Punct": #"\x21-\x2F\x3A-\x40\x5B-\x60\x7B-\x7E"#,
    ]

    private var rest: Substring.UnicodeScalarView
    private var output = ""
    /// Whether the flag `U` has made the named classes Unicode's, as Foundation's are.
    private var isUnicode = false
    /// Whether the flag `u` or `U` is set. Without one, Java ignores the case of only ASCII's letters.
    private var foldsAllLetters = false
    private var ignoresCase = false
    /// How many sets are open.
    private var depth = 0
    /// Whether, in a set, a hyphen would now make a range.
    private var canStartRange = false
    /// Whether the next character of a set ends a range.
    private var isInRange = false

    /// It throws for a pattern that is broken.
    static func translated(_ pattern: String) throws -> String {
        var reader = JavaPattern(rest: pattern[...].unicodeScalars)
        while let next = reader.rest.popFirst() { reader.read(next) }
        guard (try? RegularExpression.whole(reader.output)) != nil else {
            throw SeedbedError.invalid("\(quoted(pattern)) is no regular expression; check its brackets and escapes")
        }
        return reader.output
    }

    private init(rest: Substring.UnicodeScalarView) { self.rest = rest }

    private mutating func read(_ next: Unicode.Scalar) {
        switch next {
        case "\\": readEscape()
        case "[":
            output += take("^") ? "[^" : "["
            depth += 1
            canStartRange = false
            isInRange = false
            if take("]") { addCharacter(#"\]"#) }
        case _ where depth > 0: readInSet(next)
        case "{": output += "{" + take(through: "}")
        case "}", "]": output += "\\" + String(next)
        case "(" where rest.first == "?":
            let flags = rest.dropFirst().prefix { "idmsuxU-".unicodeScalars.contains($0) }
            rest = rest.dropFirst(1 + flags.count)
            let set = flags.prefix { $0 != "-" }
            isUnicode = isUnicode || set.contains("U")
            foldsAllLetters = foldsAllLetters || isUnicode || set.contains("u")
            ignoresCase = ignoresCase || set.contains("i")
            output += "(?" + String(flags).replacingOccurrences(of: "U", with: "u")
        case _ where !next.isASCII && ignoresCase && !foldsAllLetters: output += "(?-i:\(String(next)))"
        default: output.unicodeScalars.append(next)
        }
    }

    private mutating func readInSet(_ next: Unicode.Scalar) {
        if next == "]" {
            depth -= 1
            addClass("]")
        } else if next == "&" && take("&") {
            addClass("&&")
        } else if next == "-" && canStartRange && rest.first != "]" && rest.first != "[" {
            output += "-"
            canStartRange = false
            isInRange = true
        } else {
            addCharacter("-&:{}$^".unicodeScalars.contains(next) ? "\\" + String(next) : String(next))
        }
    }

    private mutating func readEscape() {
        guard let letter = rest.popFirst() else {
            output += "\\"
            return
        }
        switch letter {
        case "Q":
            while let next = rest.popFirst(), !(next == "\\" && take("E")) {
                let isMark = next.isASCII && next > " " && !UInt8(ascii: next).isAlphanumeric
                addCharacter(isMark ? "\\" + String(next) : String(next))
            }
        case "d", "w", "s", "D", "W", "S":
            let name = String(letter).lowercased()
            addClass(asciiClass(name, isNegated: name != String(letter)) ?? "\\" + String(letter))
        case "p", "P":
            let name = take("{") ? String(take(through: "}").dropLast()) : rest.popFirst().map { String($0) } ?? ""
            addClass(asciiClass(name, isNegated: letter == "P") ?? "\\\(String(letter)){\(name)}")
        case "h", "H", "v", "V": addClass("\\" + String(letter))
        case "x", "N", "u":
            let digits = letter == "u" ? 4 : 2
            let code = rest.first == "{" ? take(through: "}") : take(count: digits)
            addCharacter("\\" + String(letter) + code)
        default: addCharacter("\\" + String(letter))
        }
    }

    private func asciiClass(_ name: String, isNegated: Bool) -> String? {
        guard !isUnicode, let members = Self.classes[name] else { return nil }
        return (isNegated ? "[^" : "[") + members + "]"
    }

    private mutating func addCharacter(_ text: String) {
        output += text
        canStartRange = !isInRange
        isInRange = false
    }

    private mutating func addClass(_ text: String) {
        output += text
        canStartRange = false
        isInRange = false
    }

    private mutating func take(_ wanted: Unicode.Scalar) -> Bool {
        guard rest.first == wanted else { return false }
        rest = rest.dropFirst()
        return true
    }

    private mutating func take(count: Int) -> String {
        defer { rest = rest.dropFirst(count) }
        return String(rest.prefix(count))
    }

    private mutating func take(through end: Unicode.Scalar) -> String {
        take(count: rest.prefix { $0 != end }.count + 1)
    }
}
