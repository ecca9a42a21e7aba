#if HAS_ENGINE
extension Data {
    /// UTF-16 or UTF-32 in the byte order that its mark states, or `nil` if the data starts with no such mark.
    package var markedEncoding: String.Encoding? {
        if starts(with: [0xFF, 0xFE, 0, 0]) { return .utf32LittleEndian }
        if starts(with: [0, 0, 0xFE, 0xFF]) { return .utf32BigEndian }
        if starts(with: [0xFF, 0xFE]) { return .utf16LittleEndian }
        if starts(with: [0xFE, 0xFF]) { return .utf16BigEndian }
        return nil
    }
}

/// A file's text in UTF-8, without a byte-order mark. The file is UTF-8 unless its mark says otherwise.
package func utf8Text(of data: Data, name: String) throws -> Data {
    let encoding = data.markedEncoding ?? .utf8
    if encoding == .utf8, data.prefix(2).contains(0) {
        throw SeedbedError.invalid(
            "\(name): has a zero byte at its start, like UTF-16 or UTF-32 without a byte-order mark; save it as UTF-8")
    }
    return try utf8Text(of: data, encoding: encoding, name: name)
}

/// Text in UTF-8, UTF-16 or UTF-32 as UTF-8, without a byte-order mark.
package func utf8Text(of data: Data, encoding: String.Encoding, name: String) throws -> Data {
    var text = data
    if encoding != .utf8 {
        guard data.count.isMultiple(of: 2), let decoded = String(data: Data(data), encoding: encoding) else {
            throw SeedbedError.invalid(
                "\(name): starts as UTF-16 or UTF-32 but is cut short or damaged; save it as UTF-8")
        }
        text = Data(decoded.utf8)
    }
    let mark = "\u{FEFF}".utf8
    return text.dropFirst(text.starts(with: mark) ? mark.count : 0)
}
#endif
