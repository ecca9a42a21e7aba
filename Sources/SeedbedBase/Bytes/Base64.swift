#if HAS_ENGINE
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
