import SeedbedCore

/// Finds the value that belongs to a name, in text whose syntax is not known. It reads each byte a bounded number of
/// times.
struct FreeText {
    /// The values, and where the search goes on.
    typealias Found = (values: [(range: Range<Int>, isNumber: Bool)], end: Int)

    let bytes: UnsafeRawBufferPointer
    /// Whether only `"name":` counts.
    let isCode: Bool

    func string(_ range: Range<Int>) -> String { String(lossy: bytes[range]) }

    func end(from start: Int, within limit: Int = .max, while holds: (UInt8) -> Bool) -> Int {
        var index = start
        while index < bytes.count && index - start < limit && holds(bytes[index]) { index += 1 }
        return index
    }

    /// The `user:password` of a URL whose scheme ends at `index`.
    func credentials(afterScheme index: Int) -> Range<Int>? {
        guard has("://", at: index) else { return nil }
        let last = end(from: index + 3) { $0 > 0x20 && !"/?#\"<>\\".utf8.contains($0) }
        return bytes[index + 3..<last].lastIndex(of: 0x40).map { index + 3..<$0 }
    }

    func values(ofName name: Range<Int>, ifSecret isSecret: (String) -> Bool) -> Found? {
        let before = self[name.lowerBound - 1]
        let closed = end(from: name.upperBound) { $0 == 0x22 || $0 == 0x27 || $0 == 0x5C || $0 == 0x5D }
        let mark = end(from: closed) { $0 == 0x20 }
        let (isQuoted, isPair) = (closed > name.upperBound, self[mark] == 0x3D || self[mark] == 0x3A)
        let isMarkup = !isPair && (isQuoted || before == 0x3C || before == 0x3A)
        guard isCode ? isQuoted && self[mark] == 0x3A : isPair || isMarkup, name.count < 100, isSecret(string(name))
        else { return nil }
        if isMarkup { return isQuoted ? attribute(from: mark) : element(named: name) }

        let start = end(from: mark + 1) { $0 == 0x20 }
        if let range = quotedText(at: start) { return one(range) }
        if isQuoted, self[start] == 0x7B || self[start] == 0x5B { return container(at: start) }
        if self[mark] == 0x3D, start == closed + 1 {
            return one(start..<end(from: start) { $0 > 0x20 && !"&;,\"'<>#)\\".utf8.contains($0) })
        }
        if isQuoted { return self[start].isDigit ? one(number(at: start), isNumber: true) : nil }
        // A line of headers or of settings. One that is the whole text may be a sentence, such as an error's.
        let line = start..<end(from: start) { $0 != 0x0A && $0 != 0x0D }
        let isSentence = string(line.prefix(200)).pieces(" ").count > 2
        return before == 0x0A && !has("//", at: start) && !isSentence ? one(line) : nil
    }

    /// The byte at `index`, or a line break outside the text.
    private subscript(index: Int) -> UInt8 { index >= 0 && index < bytes.count ? bytes[index] : 0x0A }

    private func has(_ text: String, at index: Int) -> Bool {
        text.utf8.enumerated().allSatisfy { self[index + $0] == $1 }
    }
    private func one(_ range: Range<Int>, isNumber: Bool = false) -> Found { ([(range, isNumber)], range.upperBound) }
    private func number(at index: Int) -> Range<Int> {
        index..<end(from: index) { $0.isDigit || ".eE+-".utf8.contains($0) }
    }

    /// What stands between quotes that open at `index`. They may be escaped, as in JSON inside a JSON string.
    private func quotedText(at index: Int) -> Range<Int>? {
        let isEscaped = self[index] == 0x5C
        let (quote, start) = isEscaped ? (self[index + 1], index + 2) : (self[index], index + 1)
        guard quote == 0x22 || quote == 0x27 else { return nil }
        var last = start
        while self[last] != quote && self[last] != 0x0A && !(isEscaped && self[last] == 0x5C && self[last + 1] == quote)
        {
            last += self[last] == 0x5C ? 2 : 1
        }
        return start..<min(last, bytes.count)
    }

    /// The strings and numbers in an object or a list, which may be cut short, less its keys.
    private func container(at start: Int) -> Found {
        var (found, depth): (Found, Int) = (([], start), 0)
        repeat {
            let byte = self[found.end]
            if let text = quotedText(at: found.end) {
                found.end = text.upperBound + (byte == 0x5C ? 2 : 1)
                if self[end(from: found.end) { $0 == 0x20 }] != 0x3A { found.values.append((text, false)) }
            } else if byte.isDigit {
                let digits = number(at: found.end)
                found.values.append((digits, true))
                found.end = digits.upperBound
            } else {
                depth += byte == 0x7B || byte == 0x5B ? 1 : byte == 0x7D || byte == 0x5D ? -1 : 0
                found.end += 1
            }
        } while depth > 0 && found.end < bytes.count
        return found
    }

    /// The `value` or `content` that follows `name="…"` in the same tag.
    private func attribute(from start: Int) -> Found? {
        for index in start..<end(from: start, within: 200, while: { $0 != 0x3E && $0 != 0x0A })
        where self[index - 1] == 0x20 {
            for label in ["value=", "content="] where has(label, at: index) {
                return quotedText(at: index + label.utf8.count).map { one($0) }
            }
        }
        return nil
    }

    /// The text of an element, whose tag may have a prefix and attributes.
    private func element(named name: Range<Int>) -> Found? {
        var opening = name.lowerBound - 1
        if self[opening] == 0x3A {
            repeat { opening -= 1 } while self[opening].isAlphanumeric && name.lowerBound - opening < 30
        }
        let tagEnd = end(from: name.upperBound, within: 400) { $0 != 0x3E && $0 != 0x3C }
        guard self[opening] == 0x3C, self[tagEnd] == 0x3E, self[tagEnd - 1] != 0x2F else { return nil }
        let first = end(from: tagEnd + 1, while: \.isSpace)
        guard has("<![CDATA[", at: first) else {
            return self[first] == 0x3C ? nil : one(first..<end(from: first) { $0 != 0x3C })
        }
        return one(first + 9..<((first + 9..<bytes.count).first { has("]]>", at: $0) } ?? bytes.count))
    }
}
