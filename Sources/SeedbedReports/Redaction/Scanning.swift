import SeedbedEngine

extension UInt8 {
    /// NUL or the record separator, with which protocols such as STOMP and SignalR end each piece of text.
    var endsRecord: Bool { self == 0 || self == 0x1E }
    package var endsLine: Bool { self == ASCII.lineFeed || self == ASCII.carriageReturn || endsRecord }
}

extension Data {
    /// Whether it has a control character other than white space.
    var hasControls: Bool { withUnsafeBytes { bytes in bytes.contains { $0 < ASCII.space && !$0.isSpace } } }

    /// The text, if it is UTF-8 with no control character.
    var plainText: String? { hasControls ? nil : String(exactly: self) }
}

extension RandomAccessCollection<UInt8> where Index == Int {
    /// The first offset from `start` on whose byte fails the test, or the end.
    package func end(from start: Int, while holds: (UInt8) -> Bool) -> Int {
        var index = Swift.min(start, endIndex)
        while index < endIndex && holds(self[index]) { index += 1 }
        return index
    }
}

/// What the walkers of text formats share. Each takes an offset past the end, so that text may stop anywhere.
extension [UInt8] {
    /// The byte at `index`, or a line break outside the text.
    package subscript(padded index: Int) -> UInt8 { index >= 0 && index < count ? self[index] : ASCII.lineFeed }

    func has(_ text: String, at index: Int) -> Bool { index <= count && self[index...].starts(with: text.utf8) }

    /// Where `text` next stands, or the end.
    func offset(of text: String, from start: Int) -> Int {
        let first = text.utf8.first
        var index = end(from: start) { $0 != first }
        while index < count && !has(text, at: index) { index = end(from: index + 1) { $0 != first } }
        return index
    }

    /// The range without the white space at its ends.
    func trimming(_ range: Range<Int>) -> Range<Int> {
        guard let first = self[range].firstIndex(where: { !$0.isSpace }),
            let last = self[range].lastIndex(where: { !$0.isSpace })
        else { return range.lowerBound..<range.lowerBound }
        return first..<last + 1
    }

    /// What stands between three quotes that open at `index` and the next three, as in GraphQL and TOML.
    func blockString(at index: Int) -> Range<Int>? {
        let quote = self[padded: index]
        guard quote == ASCII.quote || quote == ASCII.apostrophe, self[padded: index + 1] == quote,
            self[padded: index + 2] == quote
        else { return nil }
        let end = offset(of: String(lossy: [quote, quote, quote]), from: index + 3)
        return end < count ? index + 3..<end : nil
    }

    /// A block string's text, or what stands on one line between quotes that open at `index`. Those may be escaped, as
    /// in JSON inside a string.
    func quotedText(at index: Int) -> Range<Int>? {
        if let block = blockString(at: index) { return trimming(block) }
        let isEscaped = self[padded: index] == ASCII.backslash
        let start = index + (isEscaped ? 2 : 1)
        let quote = self[padded: start - 1]
        guard quote == ASCII.quote || quote == ASCII.apostrophe else { return nil }
        var last = start
        while self[padded: last] != quote && self[padded: last] != ASCII.lineFeed {
            if self[last] == ASCII.backslash {
                if isEscaped && self[padded: last + 1] == quote { break }
                last += 1
            }
            last += 1
        }
        return start..<Swift.min(last, count)
    }
}
