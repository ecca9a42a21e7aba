#if HAS_ENGINE
import Foundation

/// A JSON file's text in UTF-8, whether it was saved as UTF-8, UTF-16 or UTF-32, with a byte-order mark or without.
package func utf8Text(of data: Data, name: String) throws -> Data {
    let start = Array(data.prefix(4))
    if start.starts(with: [0xEF, 0xBB, 0xBF]) { return data.dropFirst(3) }
    guard start.count == 4 else { return data }
    // JSON starts with an ASCII character, so without a mark the zero bytes give the encoding away.
    let (encoding, mark): (String.Encoding, Int)
    switch (start[0], start[1], start[2], start[3]) {
    case (0xFF, 0xFE, 0, 0): (encoding, mark) = (.utf32LittleEndian, 4)
    case (0, 0, 0xFE, 0xFF): (encoding, mark) = (.utf32BigEndian, 4)
    case (0xFF, 0xFE, _, _): (encoding, mark) = (.utf16LittleEndian, 2)
    case (0xFE, 0xFF, _, _): (encoding, mark) = (.utf16BigEndian, 2)
    case (1..., 0, 1..., 0): (encoding, mark) = (.utf16LittleEndian, 0)
    case (0, 1..., 0, 1...): (encoding, mark) = (.utf16BigEndian, 0)
    default: return data
    }
    guard data.count % max(mark, 2) == 0, let text = String(data: Data(data.dropFirst(mark)), encoding: encoding) else {
        throw SeedbedError.invalid("\(name): starts as UTF-16 or UTF-32 but is cut short or damaged; save it as UTF-8")
    }
    return Data(text.utf8)
}
#endif
