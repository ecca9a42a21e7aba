import SeedbedEngine

extension Redactor {
    /// Text whose syntax is not known, such as a sentence or broken JSON. A secret shows by what stands before it.
    func redacted(freeText text: String, followsURLs: Bool = true, isCode: Bool = false) -> String {
        guard pass == .finding else { return spread(over: text, in: .unnamed, kind: "text") }
        var walker = FreeTextWalker(redactor: self, bytes: Array(text.utf8), followsURLs: followsURLs, isCode: isCode)
        walker.walk()
        return walker.splice.applied(to: text)
    }

    /// A script or a style sheet, in which only a string can be a secret: replacing any `key=…` would break it.
    func redacted(code text: String) -> String {
        redacted(jsonIn: text, in: .unnamed)
            ?? redacted(freeText: withoutPrivateKeys(text), isCode: true)
    }
}

/// It reads each byte a bounded number of times.
private struct FreeTextWalker {
    let redactor: Redactor
    let bytes: [UInt8]
    let followsURLs: Bool
    let isCode: Bool
    var splice = Splice()
    var index = 0
    /// How far dotted runs have been tried as JWTs and keys.
    var shapesChecked = 0
    /// Where the value after the latest name of an id starts.
    var identifierStart = -1

    mutating func walk() {
        while index < bytes.count {
            // The letters and digits of an escape are no part of the word after it.
            let before = bytes[padded: index - 1]
            if before == ASCII.percent, bytes[index].isDigit, bytes[padded: index + 1].hexValue != nil { index += 2 }
            if before == ASCII.backslash, bytes[index].isOne(of: "nrt") { index += 1 }
            let word = min(index, bytes.count)..<bytes.end(from: index, while: \.isNameCharacter)
            index = max(word.upperBound, index + 1)
            guard !word.isEmpty, !url(scheme: word), !selfEvident(from: word.lowerBound),
                !cardNumber(from: word.lowerBound), word.count < 100
            else {
                continue
            }
            value(after: word)
        }
    }

    private mutating func url(scheme: Range<Int>) -> Bool {
        guard followsURLs, bytes.has("://", at: scheme.upperBound) else { return false }
        var end = bytes.end(from: scheme.upperBound) { $0 > ASCII.space && !$0.isOne(of: "\"'`<>\\()") }
        while bytes[end - 1].isOne(of: ".,;]}") { end -= 1 }
        splice.edit(scheme.lowerBound..<end, of: bytes) { [redactor] url in
            redactor.nested { redactor.redacted(url: url) } ?? redactor.redacted(freeText: url, followsURLs: false)
        }
        index = end
        return true
    }

    private mutating func selfEvident(from start: Int) -> Bool {
        guard start >= shapesChecked else { return false }
        var end = bytes.end(from: start) { $0.isNameCharacter || $0 == ASCII.period }
        shapesChecked = end
        guard end - start >= 20 else { return false }
        // An unsigned JWT ends in its second period. Any other is a full stop.
        if bytes[end - 1] == ASCII.period, bytes[start..<end].count(where: { $0 == ASCII.period }) != 2 { end -= 1 }
        return judge(start..<end, in: .unnamed)
    }

    /// Digits after a slash are an id, and those after a period are a fraction.
    private mutating func cardNumber(from start: Int) -> Bool {
        guard !isCode, bytes[start].isDigit, start != identifierStart, !bytes[padded: start - 1].isOne(of: "./") else {
            return false
        }
        let reach = bytes[start...].prefix(23).prefix { $0.isDigit || $0.isOne(of: " -") }.endIndex
        guard reach - start >= 13 else { return false }
        for end in (start + 13...reach).reversed() where !bytes[padded: end].isAlphanumeric {
            let digits = String(lossy: bytes[start..<end])
            if NamedField.unnamed.isCardNumber(digits) { return judge(start..<end, in: .unnamed) }
        }
        return false
    }

    private mutating func value(after name: Range<Int>) {
        let closed = bytes.end(from: name.upperBound) { $0.isOne(of: "\"'\\]") }
        let mark = bytes.end(from: closed) { $0 == ASCII.space }
        let sign = bytes[padded: mark]
        guard sign == ASCII.equals || sign == ASCII.colon else {
            if mark == name.upperBound + 1 { word(after: name, at: mark) }
            return
        }
        var field = redactor.policy.field(String(lossy: bytes[name]))
        if field.role == .identifier { identifierStart = bytes.end(from: mark + 1) { $0.isOne(of: " \"'\\") } }
        guard field.sensitivity != .none else { return }
        let start = bytes.end(from: mark + 1) { $0 == ASCII.space || closed > name.upperBound && $0.isSpace }
        let isKey = closed > name.upperBound && sign == ASCII.colon
        if isCode {
            // In `a ? "password" : "text"`, the first string is no key.
            let opening = bytes[..<max(0, name.lowerBound - 1)].last { !$0.isSpace && $0 != ASCII.backslash }
            let isMember = isKey && (opening == ASCII.openBrace || opening == ASCII.comma)
            field = field.limited(to: isMember ? .password : .ifGenerated)
        }

        if let text = bytes.quotedText(at: start) {
            if field.sensitivity == .kept { index = text.upperBound } else { judge(text, in: field) }
        } else if isKey, bytes.has("{", at: start) || bytes.has("[", at: start) {
            if !isCode { container(at: start, in: field) }
        } else if isKey {
            if bytes[padded: start].isDigit { judge(number(at: start), in: field, isNumber: true) }
        } else if !isCode {
            let value = bare(at: start)
            let isAssigned = sign == ASCII.equals && start == closed + 1
            let isInBraces = bytes.has("}", at: value.upperBound) || bytes.has("{", at: max(0, name.lowerBound - 1))
            let limit: NamedField.Sensitivity = field.sensitivity == .password ? .unlessPlain : .ifGenerated
            judge(value, in: isAssigned || isInBraces ? field : field.limited(to: limit))
            if field.sensitivity == .kept { index = max(index, value.upperBound) }
        }
    }

    /// As in `Bearer …`, `--token …` and `your key is …`. A code in a sentence is mostly an error's or a parcel's.
    private mutating func word(after name: Range<Int>, at start: Int) {
        let value = bare(at: start + (bytes.has("is ", at: start) ? 3 : 0))
        guard value.count >= 10, case let text = String(lossy: bytes[name]), text == "Bearer" || !isCode,
            !text.equalsIgnoringCase("code"), case let field = redactor.policy.field(text), field.sensitivity > .none
        else { return }
        let hasFullStop = bytes[value.upperBound - 1] == ASCII.period
        judge(value.dropLast(hasFullStop ? 1 : 0), in: field.limited(to: .ifGenerated))
    }

    private func bare(at start: Int) -> Range<Int> {
        let limit = bytes[start...].prefix(4096)
        return start..<limit.prefix { $0 > ASCII.space && !$0.isOne(of: "&;,\"'`<>#)}\\") }.endIndex
    }

    private func number(at start: Int) -> Range<Int> {
        start..<bytes.end(from: start) { $0.isDigit || $0.isOne(of: ".eE+-") }
    }

    /// The strings and numbers in an object or a list, which may be cut short.
    private mutating func container(at start: Int, in parent: NamedField) {
        var field = parent.element
        var depth = 0
        index = start
        repeat {
            let byte = bytes[index]
            if let text = bytes.quotedText(at: index) {
                let end = text.upperBound + (byte == ASCII.backslash ? 2 : 1)
                if bytes.has(":", at: bytes.end(from: end) { $0 == ASCII.space }) {
                    field = redactor.policy.field(String(lossy: bytes[text]), in: parent)
                } else {
                    judge(text, in: field)
                }
                index = end
            } else if byte.isDigit {
                let digits = number(at: index)
                judge(digits, in: field, isNumber: true)
                index = digits.upperBound
            } else {
                depth += byte.isOne(of: "{[") ? 1 : byte.isOne(of: "}]") ? -1 : 0
                index += 1
            }
        } while depth > 0 && index < bytes.count
    }

    /// Replaces the value and moves past it, if it is a secret.
    @discardableResult
    private mutating func judge(_ range: Range<Int>, in field: NamedField, isNumber: Bool = false) -> Bool {
        let value = String(lossy: percentDecoded(String(lossy: bytes[range])))
        let kind = field.name.isEmpty ? "text" : "text after"
        guard let replacement = redactor.placeholder(for: value, in: field, kind: kind) else { return false }
        splice.replace(range, with: isNumber && !redactor.isRequest ? String(Int(replacement) ?? 0) : replacement)
        index = max(index, range.upperBound)
        return true
    }
}
