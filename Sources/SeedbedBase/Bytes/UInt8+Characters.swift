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
#endif
