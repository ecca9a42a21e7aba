#if HAS_ENGINE
import Foundation

extension JSONReader {
    package func string() throws -> String {
        guard try peek() == 0x22 else { throw unexpected("a string") }
        let first = offset + 1
        let hasEscapes = try skipString()
        let raw = UnsafeBufferPointer(start: bytes + first, count: offset - 1 - first)
        guard hasEscapes else { return String(lossy: raw) }
        return String(unsafeUninitializedCapacity: raw.count) { unescape(raw, into: $0) }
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
            if byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 {
                index += 1
            } else if byte == 0x2F, isLenient, index + 1 < count, bytes[index + 1] == 0x2F {
                while index < count && bytes[index] != 0x0A && bytes[index] != 0x0D { index += 1 }
            } else if byte == 0x2F, isLenient, index + 1 < count, bytes[index + 1] == 0x2A {
                let first = index
                index += 3
                while index < count && !(bytes[index] == 0x2F && bytes[index - 1] == 0x2A) { index += 1 }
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
    func skipString() throws -> Bool {
        let (bytes, count) = (self.bytes, self.count)
        var index = offset + 1
        var hasEscapes = false
        while index < count {
            let byte = bytes[index]
            if byte == 0x22 {
                offset = index + 1
                return hasEscapes
            } else if byte == 0x5C {
                hasEscapes = true
                guard index + 1 < count else { break }
                switch bytes[index + 1] {
                case 0x22, 0x5C, 0x2F, 0x62, 0x66, 0x6E, 0x72, 0x74: index += 2
                case 0x75 where index + 5 < count && Self.codeUnit(bytes + index + 2) != nil: index += 6
                default: throw problem("unknown escape in a string; write a backslash as \\\\", at: index)
                }
            } else if byte < 0x20 {
                try tolerate("a line break or control character in a string; close the string or escape it", at: index)
                index += 1
            } else if byte < 0x80 {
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
        func take(_ one: UInt8, or other: UInt8) -> Bool {
            guard offset < count, bytes[offset] == one || bytes[offset] == other else { return false }
            offset += 1
            return true
        }
        _ = take(0x2D, or: 0x2D)
        if !take(0x30, or: 0x30) { try digits() }
        if take(0x2E, or: 0x2E) { try digits() }
        if take(0x65, or: 0x45) {
            _ = take(0x2B, or: 0x2D)
            try digits()
        }
    }

    /// The length of the UTF-8 sequence at `index`, by the table in RFC 3629, section 4.
    private func sequenceLength(at index: Int) throws -> Int {
        let lead = bytes[index]
        let length = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0
        var isValid = length > 0 && index + length <= count
        if isValid {
            let second = bytes[index + 1]
            isValid = second >= (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
            isValid = isValid && second <= (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)
            isValid = isValid && bytes[index + length - 1] & 0xC0 == 0x80
            isValid = isValid && (length < 4 || bytes[index + 2] & 0xC0 == 0x80)
        }
        if !isValid { try tolerate("this is not UTF-8; save the file as UTF-8", at: index) }
        return isValid ? length : 1
    }

    private func tolerate(_ cause: String, at index: Int) throws {
        guard let count = damagedCharacters else { throw problem(cause, at: index) }
        damagedCharacters = count + 1
    }

    private static func codeUnit(_ digits: UnsafePointer<UInt8>) -> UInt32? {
        var unit: UInt32 = 0
        for index in 0..<4 {
            guard let digit = digits[index].hexValue else { return nil }
            unit = unit << 4 | UInt32(digit)
        }
        return unit
    }

    /// Decodes a string that `skipString` accepted. A lone surrogate becomes U+FFFD.
    private func unescape(_ raw: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>) -> Int {
        guard let source = raw.baseAddress, let target = output.baseAddress else { return 0 }
        var (index, length, end) = (0, 0, raw.count)
        while index < end {
            var byte = source[index]
            index += 1
            if byte == 0x5C {
                byte = source[index]
                index += 1
                switch byte {
                case 0x62: byte = 0x08
                case 0x66: byte = 0x0C
                case 0x6E: byte = 0x0A
                case 0x72: byte = 0x0D
                case 0x74: byte = 0x09
                case 0x75:
                    var value = Self.codeUnit(source + index) ?? 0xFFFD
                    index += 4
                    if value & 0xFC00 == 0xD800, index + 6 <= end, source[index] == 0x5C, source[index + 1] == 0x75,
                        let low = Self.codeUnit(source + index + 2), low & 0xFC00 == 0xDC00
                    {
                        value = 0x10000 + (value & 0x3FF) << 10 + low & 0x3FF
                        index += 6
                    }
                    for unit in (Unicode.Scalar(value) ?? "\u{FFFD}").utf8 {
                        target[length] = unit
                        length += 1
                    }
                    continue
                default: break
                }
            }
            target[length] = byte
            length += 1
        }
        return length
    }
}
#endif
