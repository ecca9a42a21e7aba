#if HAS_ENGINE
// Other modules ask these of every byte of a body, so they are inlined there.
extension UInt8 {
    @inlinable package var isDigit: Bool { self >= ASCII.zero && self <= ASCII.nine }
    @inlinable package var isUppercase: Bool { self >= ASCII.upperA && self <= ASCII.upperZ }
    @inlinable package var isLowercase: Bool { self >= ASCII.lowerA && self <= ASCII.lowerZ }
    @inlinable package var isLetter: Bool { isLowercase || isUppercase }
    @inlinable package var isAlphanumeric: Bool { isLetter || isDigit }
    @inlinable package var isASCII: Bool { self <= ASCII.delete }
    @inlinable package var isControl: Bool { self < ASCII.space || self == ASCII.delete }
    @inlinable package var lowercased: UInt8 { isUppercase ? self - ASCII.upperA + ASCII.lowerA : self }

    /// Whether it can stand in a name, or in a token that is safe in a URL.
    @inlinable package var isNameCharacter: Bool { isAlphanumeric || self == ASCII.hyphen || self == ASCII.underscore }

    @inlinable package var isSpace: Bool {
        self == ASCII.space || self == ASCII.lineFeed || self == ASCII.carriageReturn || self == ASCII.tab
    }

    @inlinable package var hexValue: UInt8? {
        if isDigit { return self - ASCII.zero }
        return isLetter && lowercased - ASCII.lowerA < 6 ? lowercased - ASCII.lowerA + 10 : nil
    }

    @inlinable package func isOne(of characters: StaticString) -> Bool {
        characters.withUTF8Buffer { $0.contains(self) }
    }

    /// A `tchar` of RFC 9110, section 5.6.2.
    var isTokenCharacter: Bool { isAlphanumeric || isOne(of: "!#$%&'*+-.^_`|~") }
}

extension [UInt8] {
    /// Appends `marker` and the byte's two upper-case hex digits.
    package mutating func appendEscaped(_ byte: UInt8, marker: UInt8 = ASCII.percent) {
        func digit(_ value: UInt8) -> UInt8 { value < 10 ? ASCII.zero + value : ASCII.upperA + value - 10 }
        append(marker)
        append(digit(byte / 16))
        append(digit(byte % 16))
    }

    /// The byte that the two hex digits after `index` spell, if there are two before `end`.
    func escapedByte(after index: Int, end: Int) -> UInt8? {
        guard index + 2 < end, let high = self[index + 1].hexValue, let low = self[index + 2].hexValue else {
            return nil
        }
        return high * 16 + low
    }
}

extension UnsafeRawBufferPointer {
    fileprivate func offset(of wanted: UnsafeRawBufferPointer) -> Int? {
        guard let base = baseAddress, let part = wanted.baseAddress, let first = wanted.first else {
            return wanted.isEmpty ? 0 : nil
        }
        var offset = 0
        while offset + wanted.count <= count,
            let found = memchr(base + offset, Int32(first), count - wanted.count - offset + 1)
        {
            offset = UnsafeRawPointer(found) - base
            if memcmp(found, part, wanted.count) == 0 { return offset }
            offset += 1
        }
        return nil
    }
}

extension Data {
    /// The bytes that pairs of hexadecimal digits spell, or `nil` if there is anything else.
    @inlinable package init?(hex text: some Collection<UInt8>) {
        guard text.count.isMultiple(of: 2), text.allSatisfy({ $0.hexValue != nil }) else { return nil }
        let digits: [UInt8] = text.compactMap(\.hexValue)
        self.init(
            stride(from: 0, to: digits.count, by: 2).map { (index: Int) -> UInt8 in
                digits[index] << 4 | digits[index + 1]
            })
    }

    /// Where `part` first stands, from `start` on. On Linux, `range(of:)` copies all the data for each search.
    package func range(ofBytes part: some Sequence<UInt8>, from start: Int) -> Range<Int>? {
        let wanted = [UInt8](part)
        let offset = self[start...].withUnsafeBytes { bytes in wanted.withUnsafeBytes(bytes.offset) }
        return offset.map { start + $0..<start + $0 + wanted.count }
    }

    /// FNV-1a of 64 bits, in hexadecimal. It tells contents apart, and is no defence against a forger.
    package var checksum: String {
        let offsetBasis: UInt64 = 14_695_981_039_346_656_037
        let prime: UInt64 = 1_099_511_628_211
        return String(withUnsafeBytes { $0.reduce(offsetBasis) { ($0 ^ UInt64($1)) &* prime } }, radix: 16)
    }
}

extension String {
    /// The text of UTF-8 bytes, with U+FFFD for any that are invalid.
    @inlinable package init(lossy bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

    /// The text of UTF-8 bytes, or `nil` unless it gives exactly those bytes back.
    package init?(exactly data: Data) {
        self.init(lossy: data)
        guard Data(utf8) == data else { return nil }
    }

    package var isToken: Bool { !isEmpty && utf8.allSatisfy(\.isTokenCharacter) }

    /// The text without ASCII white space at either end.
    package var trimmed: String {
        guard utf8.first?.isSpace == true || utf8.last?.isSpace == true else { return self }
        var bytes = utf8.drop(while: \.isSpace)
        while bytes.last?.isSpace == true { bytes = bytes.dropLast() }
        return String(lossy: bytes)
    }

    /// Equality that ignores the case of ASCII letters, as in header names.
    package func equalsIgnoringCase(_ other: String) -> Bool {
        utf8.count == other.utf8.count && utf8.elementsEqual(other.utf8) { $0.lowercased == $1.lowercased }
    }

    /// Whether `part` stands in the text, byte for byte. It is much faster than `contains`, which compares
    /// characters.
    package func hasBytes(_ part: String) -> Bool {
        var (text, part) = (self, part)
        return text.withUTF8 { bytes in
            part.withUTF8 { UnsafeRawBufferPointer(bytes).offset(of: UnsafeRawBufferPointer($0)) != nil }
        }
    }

    /// The text on each side of the first `separator`. It works on bytes: a combining mark cannot hide a separator.
    package func cut(at separator: Unicode.Scalar) -> (before: String, after: String?) {
        var copy = self
        return copy.withUTF8 { bytes in
            guard let mark = bytes.firstIndex(of: UInt8(ascii: separator)) else { return (self, nil) }
            return (String(lossy: bytes[..<mark]), String(lossy: bytes[(mark + 1)...]))
        }
    }

    /// The pieces between the `separator`s, empty ones included. Like `cut`, it works on bytes.
    package func pieces(_ separator: Unicode.Scalar) -> [String] {
        var copy = self
        return copy.withUTF8 { bytes in
            bytes.split(separator: UInt8(ascii: separator), omittingEmptySubsequences: false).map { String(lossy: $0) }
        }
    }
}

/// Decodes each `%XX`. A `%` without two hex digits after it stays as it is, where Foundation's decoder gives up.
package func percentDecoded(_ text: String, marker: UInt8 = ASCII.percent, plusIsSpace: Bool = false) -> [UInt8] {
    let bytes = Array(text.utf8)
    guard plusIsSpace || bytes.contains(marker) else { return bytes }
    var output: [UInt8] = []
    output.reserveCapacity(bytes.count)
    var index = 0
    while index < bytes.count {
        if bytes[index] == marker, let byte = bytes.escapedByte(after: index, end: bytes.count) {
            output.append(byte)
            index += 3
        } else {
            output.append(plusIsSpace && bytes[index] == ASCII.plus ? ASCII.space : bytes[index])
            index += 1
        }
    }
    return output
}

/// Escapes each byte outside `A-Za-z0-9` and `kept`.
package func percentEncoded(_ text: String, marker: UInt8 = ASCII.percent, keeping kept: String = "-._~") -> String {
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
    // Foundation reads only the standard spelling. Most text has it, and needs no copy.
    if !text.hasSuffix("==="), let data = Data(base64Encoded: text), (data.count + 2) / 3 * 4 == text.utf8.count {
        return data
    }
    var bytes = text.utf8.filter { !$0.isSpace }.map {
        $0 == ASCII.hyphen ? ASCII.plus : $0 == ASCII.underscore ? ASCII.slash : $0
    }
    for _ in 0..<2 where bytes.last == ASCII.equals { bytes.removeLast() }
    guard bytes.count % 4 != 1, !bytes.contains(ASCII.equals) else { return nil }
    bytes += repeatElement(ASCII.equals, count: (4 - bytes.count % 4) % 4)
    return Data(base64Encoded: Data(bytes))
}
#endif
