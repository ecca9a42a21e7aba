import SeedbedEngine

extension Redactor {
    /// The text with a placeholder between the armour lines of each private key (RFC 7468).
    func withoutPrivateKeys(_ text: String) -> String {
        guard pass == .finding, text.hasBytes("PRIVATE KEY") else { return text }
        let bytes = Array(text.utf8)
        var splice = Splice()
        for range in Self.privateKeys(in: bytes) {
            splice.edit(range, of: bytes) { hide($0, in: NamedField(unnamed: .credential), kind: "a private key") }
        }
        return splice.applied(to: text)
    }

    /// The content of each private key. Its line breaks may be escaped, and its end may be cut off.
    static func privateKeys(in bytes: [UInt8]) -> [Range<Int>] {
        var keys: [Range<Int>] = []
        var index = bytes.offset(of: "-----BEGIN ", from: 0)
        while index < bytes.count {
            let labelEnd = bytes.end(from: index + 11) { $0.isAlphanumeric || $0 == ASCII.space }
            var start = bytes.end(from: labelEnd) { $0 == ASCII.hyphen }
            while start < bytes.count,
                bytes[start].isSpace || bytes.has("\\n", at: start) || bytes.has("\\r", at: start)
            {
                start += bytes[start].isSpace ? 1 : 2
            }
            var end = start
            while end < bytes.count, !bytes.has("-----", at: end),
                bytes[end].isAlphanumeric || bytes[end].isSpace || bytes[end].isOne(of: "+/=\\:,-.")
            {
                end += 1
            }
            let next = end
            while end > start,
                bytes[end - 1].isSpace || bytes[end - 1] == ASCII.backslash || bytes[end - 2] == ASCII.backslash
            {
                end -= 1
            }
            let isPrivate = String(lossy: bytes[index..<labelEnd]).hasBytes("PRIVATE KEY")
            if isPrivate, end - start >= 16, !bytes.has(Placeholder.marker, at: start) { keys.append(start..<end) }
            index = bytes.offset(of: "-----BEGIN ", from: next)
        }
        return keys
    }
}
