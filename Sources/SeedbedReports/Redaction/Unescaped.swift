import SeedbedEngine

/// Text without the escapes of URLs, JSON and markup, however they are mixed, and the way back to the original.
struct Unescaped {
    private static let entities: KeyValuePairs<String, Unicode.Scalar> = [
        "&amp;": "&", "&quot;": "\"", "&apos;": "'", "&lt;": "<", "&gt;": ">",
    ]
    private static let letters: [UInt8: Unicode.Scalar] = [
        UInt8(ascii: "n"): "\n", UInt8(ascii: "r"): "\r", UInt8(ascii: "t"): "\t", ASCII.slash: "/", ASCII.quote: "\"",
    ]

    private(set) var bytes: [UInt8] = []
    /// The offsets just past each escape, here and in the original.
    private var marks: [(here: Int, original: Int)] = [(0, 0)]

    init(_ original: [UInt8]) {
        var index = 0
        var copied = 0
        while true {
            index = original.end(from: index) { $0 != ASCII.percent && $0 != ASCII.backslash && $0 != ASCII.ampersand }
            guard index < original.count else { break }
            guard let (meaning, end) = Self.escape(in: original, at: index) else {
                index += 1
                continue
            }
            bytes += original[copied..<index]
            bytes += meaning
            marks.append((bytes.count, end))
            index = end
            copied = end
        }
        if copied == 0 { bytes = original } else { bytes += original[copied...] }
    }

    func originalRange(of range: Range<Int>) -> Range<Int> {
        originalOffset(of: range.lowerBound)..<originalOffset(of: range.upperBound)
    }

    private func originalOffset(of offset: Int) -> Int {
        var candidates = marks[...]
        while candidates.count > 1 {
            let middle = candidates.startIndex + candidates.count / 2
            candidates = marks[middle].here <= offset ? candidates[middle...] : candidates[..<middle]
        }
        let mark = marks[candidates.startIndex]
        return mark.original + offset - mark.here
    }

    private static func escape(in text: [UInt8], at start: Int) -> (meaning: [UInt8], end: Int)? {
        func number(_ digits: Range<Int>, radix: Int = 16) -> UInt32? {
            guard digits.upperBound <= text.count, text[digits].allSatisfy({ $0.hexValue != nil }) else { return nil }
            return UInt32(String(lossy: text[digits]), radix: radix)
        }
        func character(_ value: UInt32?, end: Int) -> ([UInt8], Int)? {
            value.flatMap(Unicode.Scalar.init).map { (Array($0.utf8), end) }
        }
        switch text[start] {
        case ASCII.percent:
            var digits = start + 1
            // A URL inside a URL has its percent signs escaped again.
            while text.has("25", at: digits), number(digits + 2..<digits + 4) != nil { digits += 2 }
            return number(digits..<digits + 2).map { ([UInt8($0)], digits + 2) }
        case ASCII.backslash:
            let letter = text.end(from: start) { $0 == ASCII.backslash }
            if text.has("u", at: letter), let unit = character(number(letter + 1..<letter + 5), end: letter + 5) {
                return unit
            }
            let scalar = letter < text.count ? letters[text[letter]] : nil
            return character(scalar?.value, end: letter + 1) ?? ([ASCII.backslash], letter)
        default:
            if let (name, scalar) = entities.first(where: { text.has($0.key, at: start) }) {
                return character(scalar.value, end: start + name.utf8.count)
            }
            guard text.has("&#", at: start) else { return nil }
            let isHex = text.has("x", at: start + 2)
            let first = start + (isHex ? 3 : 2)
            let last = text.end(from: first) { $0.hexValue != nil }
            return text.has(";", at: last)
                ? character(number(first..<last, radix: isHex ? 16 : 10), end: last + 1) : nil
        }
    }
}
