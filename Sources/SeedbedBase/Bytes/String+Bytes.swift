#if HAS_ENGINE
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
#endif
