#if HAS_ENGINE
import Foundation

/// A JSON file's text in UTF-8, whether it was saved as UTF-8, UTF-16 or UTF-32, with a byte-order mark or without.
package func utf8Text(of data: Data, name: String) throws -> Data {
    let mark = "\u{FEFF}".utf8
    // JSON starts with an ASCII character, so the zero bytes tell the encoding (RFC 4627, section 3).
    let encoding: String.Encoding
    switch data.prefix(4).map({ $0 == 0 }) {
    case [false, false, true, true], [false, true, true, true]: encoding = .utf32LittleEndian
    case [true, true, false, false], [true, true, true, false]: encoding = .utf32BigEndian
    case [false, false, false, true], [false, true, false, true]: encoding = .utf16LittleEndian
    case [false, false, true, false], [true, false, true, false]: encoding = .utf16BigEndian
    default: return data.dropFirst(data.starts(with: mark) ? mark.count : 0)
    }
    guard data.count.isMultiple(of: 2), let text = String(data: Data(data), encoding: encoding) else {
        throw SeedbedError.invalid("\(name): starts as UTF-16 or UTF-32 but is cut short or damaged; save it as UTF-8")
    }
    return Data(text.utf8.dropFirst(text.utf8.starts(with: mark) ? mark.count : 0))
}
#endif
