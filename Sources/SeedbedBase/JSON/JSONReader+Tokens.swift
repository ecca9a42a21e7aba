#if HAS_ENGINE
extension JSONReader {
    package func string() throws -> String {
        guard try peek() == ASCII.quote else { throw unexpected("a string") }
        let first = offset + 1
        let hasEscapes = try skipString()
        let end = offset - 1
        guard hasEscapes else { return String(lossy: UnsafeBufferPointer(start: bytes + first, count: end - first)) }
        return String(unsafeUninitializedCapacity: end - first) { unescape(first..<end, into: $0) }
    }

    /// A number as it is spelled.
    package func number() throws -> String {
        let first = try start()
        try skipNumber()
        return String(lossy: UnsafeBufferPointer(start: bytes + first, count: offset - first))
    }

    func skipSpace() throws {
        var index = offset
        while index < count {
            let byte = bytes[index]
            if byte == ASCII.space || byte == ASCII.lineFeed || byte == ASCII.carriageReturn || byte == ASCII.tab {
                index += 1
            } else if byte == ASCII.slash, isLenient, index + 1 < count, bytes[index + 1] == ASCII.slash {
                while index < count && bytes[index] != ASCII.lineFeed && bytes[index] != ASCII.carriageReturn {
                    index += 1
                }
            } else if byte == ASCII.slash, isLenient, index + 1 < count, bytes[index + 1] == ASCII.asterisk {
                let first = index
                index += 3
                while index < count && !(bytes[index] == ASCII.slash && bytes[index - 1] == ASCII.asterisk) {
                    index += 1
                }
                guard index < count else { throw problem("this comment is never closed; end it with */", at: first) }
                index += 1
            } else {
                break
            }
        }
        offset = index
    }

    /// Moves past the string at the offset, and tells whether it has escapes.
    @discardableResult
    package func skipString() throws -> Bool {
        let (bytes, count) = (self.bytes, self.count)
        var index = offset + 1
        var hasEscapes = false
        while index < count {
            let byte = bytes[index]
            if byte == ASCII.quote {
                offset = index + 1
                return hasEscapes
            } else if byte == ASCII.backslash {
                hasEscapes = true
                guard index + 1 < count else { break }
                if Self.unescaped(bytes[index + 1]) != nil {
                    index += 2
                } else if codeUnit(at: index) != nil {
                    index += 6
                } else {
                    throw problem("unknown escape in a string; write a backslash as \\\\", at: index)
                }
            } else if byte < ASCII.space {
                try tolerate("a line break or control character in a string; close the string or escape it", at: index)
                index += 1
            } else if byte <= ASCII.delete {
                index += 1
            } else {
                index += try sequenceLength(at: index)
            }
        }
        throw problem("the text ends inside a string; the file may be cut short", at: count)
    }

    func skipNumber() throws {
        func digits() throws {
            guard offset < count, bytes[offset].isDigit else { throw unexpected("a number") }
            while offset < count && bytes[offset].isDigit { offset += 1 }
        }
        func consume(_ byte: UInt8) -> Bool {
            guard offset < count, bytes[offset] == byte else { return false }
            offset += 1
            return true
        }
        _ = consume(ASCII.hyphen)
        if !consume(ASCII.zero) { try digits() }
        if consume(ASCII.period) { try digits() }
        if consume(UInt8(ascii: "e")) || consume(UInt8(ascii: "E")) {
            _ = consume(ASCII.plus) || consume(ASCII.hyphen)
            try digits()
        }
    }

    /// The length of the UTF-8 sequence at `index`.
    private func sequenceLength(at index: Int) throws -> Int {
        var rest = UnsafeBufferPointer(start: bytes + index, count: count - index).makeIterator()
        var parser = UTF8.ForwardParser()
        if case .valid(let scalar) = parser.parseScalar(from: &rest) { return scalar.count }
        try tolerate("this is not UTF-8; save the file as UTF-8", at: index)
        return 1
    }

    private func tolerate(_ cause: String, at index: Int) throws {
        guard let count = damagedCharacters else { throw problem(cause, at: index) }
        damagedCharacters = count + 1
    }

    /// What a backslash and `letter` stand for, unless they start a `\u`.
    private static func unescaped(_ letter: UInt8) -> UInt8? {
        switch letter {
        case ASCII.quote, ASCII.backslash, ASCII.slash: letter
        case UInt8(ascii: "n"): ASCII.lineFeed
        case UInt8(ascii: "r"): ASCII.carriageReturn
        case UInt8(ascii: "t"): ASCII.tab
        case UInt8(ascii: "b"): UInt8(ascii: "\u{8}")
        case UInt8(ascii: "f"): UInt8(ascii: "\u{C}")
        default: nil
        }
    }

    /// The value of the `\uXXXX` at `index`, if there is one.
    private func codeUnit(at index: Int) -> UInt16? {
        guard index + 5 < count, bytes[index] == ASCII.backslash, bytes[index + 1] == UInt8(ascii: "u") else {
            return nil
        }
        var unit: UInt16 = 0
        for position in index + 2...index + 5 {
            guard let digit = bytes[position].hexValue else { return nil }
            unit = unit * 16 + UInt16(digit)
        }
        return unit
    }

    /// Decodes a string that `skipString` accepted, and returns its length. A lone surrogate becomes U+FFFD.
    private func unescape(_ range: Range<Int>, into output: UnsafeMutableBufferPointer<UInt8>) -> Int {
        var index = range.lowerBound
        var length = 0
        while index < range.upperBound {
            let isEscape = bytes[index] == ASCII.backslash
            if let byte = isEscape ? Self.unescaped(bytes[index + 1]) : bytes[index] {
                output[length] = byte
                length += 1
                index += isEscape ? 2 : 1
                continue
            }
            var units: [UInt16] = []
            while let unit = codeUnit(at: index) {
                units.append(unit)
                index += 6
            }
            length = output[length...].initialize(fromContentsOf: String(decoding: units, as: UTF16.self).utf8)
        }
        return length
    }
}
#endif
