#if HAS_ENGINE
/// The charset that a `Content-Type` names.
package struct Charset {
    /// By IANA name and common aliases, in lower case and without hyphens and underscores.
    private static let encodings: [String: String.Encoding] = [
        "usascii": .ascii, "ascii": .ascii, "iso88591": .isoLatin1, "latin1": .isoLatin1, "iso88592": .isoLatin2,
        "latin2": .isoLatin2, "windows1250": .windowsCP1250, "windows1251": .windowsCP1251,
        "windows1252": .windowsCP1252, "cp1252": .windowsCP1252, "windows1253": .windowsCP1253,
        "windows1254": .windowsCP1254, "shiftjis": .shiftJIS,
        "utf16": .utf16BigEndian, "utf16be": .utf16BigEndian, "utf16le": .utf16LittleEndian,
        "utf32": .utf32BigEndian, "utf32be": .utf32BigEndian, "utf32le": .utf32LittleEndian,
    ]

    private let name: String
    private let key: String

    /// `nil` unless a charset other than UTF-8 is named.
    package init?(contentType: String?) {
        guard let name = contentType.flatMap({ MediaType.parameter("charset", in: $0) }) else { return nil }
        self.name = name
        key = String(lossy: name.lowercased().utf8.filter(\.isAlphanumeric))
        if key == "utf8" { return nil }
    }

    /// - Parameter isStart: Whether the text starts the body, where UTF-16 and UTF-32 say their byte order.
    package func encode(_ text: String, isStart: Bool = true) throws -> Data {
        guard let encoding = Self.encodings[key] else {
            // Nearly every charset agrees with ASCII.
            if text.utf8.allSatisfy(\.isASCII) { return Data(text.utf8) }
            throw SeedbedError.invalid("the charset \(quoted(name)) is not known; give the body as bytes or as a file")
        }
        let needsMark = isStart && (key == "utf16" || key == "utf32") && text.unicodeScalars.first != "\u{FEFF}"
        let marked = (needsMark ? "\u{FEFF}" : "") + text
        // The older charsets have an accented letter only as one character.
        let composed = key.hasPrefix("utf") ? marked : marked.precomposedStringWithCanonicalMapping
        guard let data = composed.data(using: encoding) else {
            throw SeedbedError.invalid(
                "the text has a character that \(quoted(name)) lacks; name another charset, or give the body as bytes")
        }
        return data
    }
}
#endif
