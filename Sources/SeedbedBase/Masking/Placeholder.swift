#if HAS_ENGINE
/// Recognizes what stands in place of a secret. In a recorded request it replays as a wildcard.
package enum Placeholder {
    /// Alone, or before a number.
    package static let marker = "REDACTED"
    /// The start of a placeholder that must be hexadecimal, or a UUID.
    package static let hexMarker = "5edac7ed"

    package static func occurs(in text: String) -> Bool { text.hasBytes(marker) || text.hasBytes(hexMarker) }

    /// Whether the whole text is one. A JWT has it as its last part.
    package static func isOne(_ text: String) -> Bool {
        guard occurs(in: text) else { return false }
        let bytes = ArraySlice(text.utf8).split(separator: ASCII.period).last ?? []
        return length(in: bytes).map { ["", "=", "A=="].contains(String(lossy: bytes.dropFirst($0))) } ?? false
    }

    /// The length of the placeholder that the bytes start with.
    package static func length(in bytes: ArraySlice<UInt8>) -> Int? {
        if bytes.starts(with: marker.utf8) { return 8 + bytes.dropFirst(8).prefix(while: \.isDigit).count }
        guard bytes.starts(with: hexMarker.utf8) else { return nil }
        return ValueShape.uuidLength(in: bytes) ?? 8 + bytes.dropFirst(8).prefix(while: \.isDigit).count
    }
}
#endif
