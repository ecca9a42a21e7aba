#if HAS_ENGINE
/// Decodes each `%XX`. A `%` without two hex digits after it stays as it is, where Foundation's decoder gives up.
package func percentDecoded(_ text: String, marker: UInt8 = ASCII.percent, plusIsSpace: Bool = false) -> [UInt8] {
    let bytes = Array(text.utf8)
    guard plusIsSpace || bytes.contains(marker) else { return bytes }
    var output: [UInt8] = []
    output.reserveCapacity(bytes.count)
    var index = 0
    while index < bytes.count {
        if bytes[index] == marker, let byte = bytes.escapedByte(after: index, end: bytes.count) {
            output.append(byte)
            index += 3
        } else {
            output.append(plusIsSpace && bytes[index] == ASCII.plus ? ASCII.space : bytes[index])
            index += 1
        }
    }
    return output
}

/// Escapes each byte outside `A-Za-z0-9` and `kept`.
package func percentEncoded(_ text: String, marker: UInt8 = ASCII.percent, keeping kept: String = "-._~") -> String {
    var output: [UInt8] = []
    for byte in text.utf8 {
        if byte.isAlphanumeric || kept.utf8.contains(byte) {
            output.append(byte)
        } else {
            output.appendEscaped(byte, marker: marker)
        }
    }
    return String(lossy: output)
}

extension [UInt8] {
    /// Appends `marker` and the byte's two upper-case hex digits.
    package mutating func appendEscaped(_ byte: UInt8, marker: UInt8 = ASCII.percent) {
        func digit(_ value: UInt8) -> UInt8 { value < 10 ? ASCII.zero + value : ASCII.upperA + value - 10 }
        append(marker)
        append(digit(byte / 16))
        append(digit(byte % 16))
    }

    /// The byte that the two hex digits after `index` spell, if there are two before `end`.
    func escapedByte(after index: Int, end: Int) -> UInt8? {
        guard index + 2 < end, let high = self[index + 1].hexValue, let low = self[index + 2].hexValue else {
            return nil
        }
        return high * 16 + low
    }
}
#endif
