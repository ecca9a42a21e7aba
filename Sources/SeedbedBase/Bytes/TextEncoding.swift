#if HAS_ENGINE
extension Data {
    /// UTF-8, UTF-16 or UTF-32. Text starts with an ASCII character, so its zero bytes tell (RFC 4627, section 3).
    ///
    /// Foundation needs a byte-order mark for this, which a stub file need not have.
    package var unicodeEncoding: String.Encoding {
        guard prefix(4).contains(0) else { return .utf8 }
        return switch prefix(4).map({ $0 == 0 }) {
        case [false, false, true, true], [false, true, true, true]: .utf32LittleEndian
        case [true, true, false, false], [true, true, true, false]: .utf32BigEndian
        case [false, false, false, true], [false, true, false, true]: .utf16LittleEndian
        case [false, false, true, false], [true, false, true, false]: .utf16BigEndian
        default: .utf8
        }
    }
}

/// A file's text in UTF-8, without a byte-order mark.
package func utf8Text(of data: Data, name: String) throws -> Data {
    var text = data
    if data.unicodeEncoding != .utf8 {
        guard data.count.isMultiple(of: 2), let wide = String(data: Data(data), encoding: data.unicodeEncoding) else {
            throw SeedbedError.invalid(
                "\(name): starts as UTF-16 or UTF-32 but is cut short or damaged; save it as UTF-8")
        }
        text = Data(wide.utf8)
    }
    return text.dropFirst(text.starts(with: "\u{FEFF}".utf8) ? 3 : 0)
}
#endif
