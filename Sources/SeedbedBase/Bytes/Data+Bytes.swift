#if HAS_ENGINE
extension UnsafeRawBufferPointer {
    /// Where `wanted` first stands in these bytes.
    func offset(of wanted: UnsafeRawBufferPointer) -> Int? {
        guard let base = baseAddress, let part = wanted.baseAddress, let first = wanted.first else {
            return wanted.isEmpty ? 0 : nil
        }
        var offset = 0
        while offset + wanted.count <= count,
            let found = memchr(base + offset, Int32(first), count - wanted.count - offset + 1)
        {
            offset = UnsafeRawPointer(found) - base
            if memcmp(found, part, wanted.count) == 0 { return offset }
            offset += 1
        }
        return nil
    }
}

extension Data {
    /// The bytes as text, if they are UTF-8 and none is a control character below the space, other than white space.
    package var plainText: String? { allSatisfy { $0 >= ASCII.space || $0.isSpace } ? String(exactly: self) : nil }

    /// The bytes that pairs of hexadecimal digits spell, or `nil` if there is anything else.
    @inlinable package init?(hex text: some Collection<UInt8>) {
        guard text.count.isMultiple(of: 2), text.allSatisfy({ $0.hexValue != nil }) else { return nil }
        let digits: [UInt8] = text.compactMap(\.hexValue)
        self.init(
            stride(from: 0, to: digits.count, by: 2).map { (index: Int) -> UInt8 in
                digits[index] << 4 | digits[index + 1]
            })
    }

    /// Where `part` first stands, from `start` on. On Linux, `range(of:)` copies all the data for each search.
    package func range(ofBytes part: some Sequence<UInt8>, from start: Int) -> Range<Int>? {
        let wanted = [UInt8](part)
        let offset = self[start...].withUnsafeBytes { bytes in wanted.withUnsafeBytes(bytes.offset) }
        return offset.map { start + $0..<start + $0 + wanted.count }
    }

    /// FNV-1a of 64 bits, in hexadecimal. It tells contents apart, and is no defence against a forger.
    package var checksum: String {
        let offsetBasis: UInt64 = 14_695_981_039_346_656_037
        let prime: UInt64 = 1_099_511_628_211
        return String(withUnsafeBytes { $0.reduce(offsetBasis) { ($0 ^ UInt64($1)) &* prime } }, radix: 16)
    }
}
#endif
