import Foundation

extension UInt8 {
    package var isDigit: Bool { self &- 0x30 < 10 }
    package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    package var isAlphanumeric: Bool { isDigit || isLetter }
    package var isSpace: Bool { self == 0x20 || self == 0x0A || self == 0x0D || self == 0x09 }

    package var hexValue: UInt8? {
        if isDigit { return self - 0x30 }
        return (self | 0x20) &- 0x61 < 6 ? (self | 0x20) - 0x57 : nil
    }

    /// A `tchar` of RFC 9110, section 5.6.2.
    package var isTokenCharacter: Bool { isAlphanumeric || "!#$%&'*+-.^_`|~".utf8.contains(self) }
}

extension [UInt8] {
    /// Appends `marker` and the byte's two upper-case hex digits.
    package mutating func appendEscaped(_ byte: UInt8, marker: UInt8 = 0x25) {
        append(marker)
        append((byte >> 4) + (byte >> 4 < 10 ? 0x30 : 0x37))
        append((byte & 15) + (byte & 15 < 10 ? 0x30 : 0x37))
    }
}

extension String {
    /// The text of UTF-8 bytes, with U+FFFD for any that are invalid.
    package init(lossy bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

    /// The text of UTF-8 bytes, or `nil` unless it gives exactly those bytes back.
    package init?(exactly data: Data) {
        var text = String(lossy: data)
        guard text.withUTF8({ Data($0) == data }) else { return nil }
        self = text
    }

    package var isToken: Bool { !isEmpty && utf8.allSatisfy(\.isTokenCharacter) }

    /// The text without ASCII white space at either end.
    package var trimmed: String {
        var copy = self
        guard copy.withUTF8({ !$0.isEmpty && ($0[0].isSpace || $0[$0.count - 1].isSpace) }) else { return self }
        var bytes = utf8.drop(while: \.isSpace)
        while bytes.last?.isSpace == true { bytes = bytes.dropLast() }
        return String(lossy: bytes)
    }

    /// Equality that ignores the case of ASCII letters, as in header names.
    package func equalsIgnoringCase(_ other: String) -> Bool {
        utf8.count == other.utf8.count && utf8.elementsEqual(other.utf8) { $0 == $1 || $0.isLetter && $0 ^ $1 == 0x20 }
    }

    /// Whether `part` stands in the text, byte for byte. Foundation's `contains` is far slower.
    package func hasBytes(_ part: String) -> Bool {
        var (text, part) = (self, part)
        return text.withUTF8 { bytes in
            part.withUTF8 { wanted in
                guard let base = bytes.baseAddress, let first = wanted.first, wanted.count <= bytes.count else {
                    return wanted.isEmpty
                }
                return (0...bytes.count - wanted.count).contains {
                    base[$0] == first && memcmp(base + $0, wanted.baseAddress!, wanted.count) == 0
                }
            }
        }
    }

    /// The text on each side of the first `separator`. It works on bytes: a combining mark cannot hide a separator.
    package func cut(at separator: Unicode.Scalar) -> (before: String, after: String?) {
        var copy = self
        return copy.withUTF8 { bytes in
            guard let base = bytes.baseAddress, let mark = memchr(base, Int32(separator.value), bytes.count) else {
                return (self, nil)
            }
            let length = UnsafeRawPointer(mark) - UnsafeRawPointer(base)
            return (
                String(decoding: UnsafeBufferPointer(start: base, count: length), as: UTF8.self),
                String(
                    decoding: UnsafeBufferPointer(start: base + length + 1, count: bytes.count - length - 1),
                    as: UTF8.self)
            )
        }
    }

    /// The pieces between the `separator`s, empty ones included.
    package func pieces(_ separator: Unicode.Scalar) -> [String] {
        var copy = self
        return copy.withUTF8 { bytes in
            let mark = UInt8(ascii: separator)
            guard let base = bytes.baseAddress else { return [""] }
            var result: [String] = []
            var (start, index, count) = (0, 0, bytes.count)
            while index <= count {
                if index == count || base[index] == mark {
                    result.append(String(lossy: UnsafeBufferPointer(start: base + start, count: index - start)))
                    start = index + 1
                }
                index += 1
            }
            return result
        }
    }
}

/// Decodes each `%XX`. A `%` without two hex digits after it stays as it is.
package func percentDecoded(_ text: String, plusIsSpace: Bool = false) -> [UInt8] {
    // With no capacity, the initializer below writes a count to the storage that all empty arrays share: a data race.
    guard !text.isEmpty else { return [] }
    var text = text
    return text.withUTF8 { bytes in
        [UInt8](unsafeUninitializedCapacity: bytes.count) { output, length in
            var index = 0
            while index < bytes.count {
                var byte = bytes[index]
                if byte == 0x25, index + 2 < bytes.count, let high = bytes[index + 1].hexValue,
                    let low = bytes[index + 2].hexValue
                {
                    byte = high << 4 | low
                    index += 2
                } else if plusIsSpace && byte == 0x2B {
                    byte = 0x20
                }
                output[length] = byte
                length += 1
                index += 1
            }
        }
    }
}

/// Escapes each byte outside `A-Za-z0-9` and `kept`.
package func percentEncoded(_ text: String, marker: UInt8 = 0x25, keeping kept: String = "-._~") -> String {
    var output: [UInt8] = []
    for byte in text.utf8 {
        if byte.isAlphanumeric || kept.utf8.contains(byte) {
            output.append(byte)
        } else {
            output.appendEscaped(byte, marker: marker)
        }
    }
    return String(lossy: output)
}

/// Decodes base64 in either alphabet of RFC 4648, padded or not, wrapped or not.
package func base64Decoded(_ text: String) -> Data? {
    if !text.hasSuffix("==="), let data = Data(base64Encoded: text), (data.count + 2) / 3 * 4 == text.utf8.count {
        return data
    }
    var bytes = text.utf8.filter { !$0.isSpace }.map { $0 == 0x2D ? 0x2B : $0 == 0x5F ? 0x2F : $0 }
    for _ in 0..<2 where bytes.last == 0x3D { bytes.removeLast() }
    guard bytes.count % 4 != 1, !bytes.contains(0x3D) else { return nil }
    bytes += repeatElement(0x3D, count: (4 - bytes.count % 4) % 4)
    return Data(base64Encoded: Data(bytes))
}
