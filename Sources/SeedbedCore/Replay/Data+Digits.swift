#if HAS_ENGINE
import Foundation

extension Data {
    /// The bytes that pairs of hexadecimal digits spell, or `nil` if there is anything else.
    @inlinable package init?(hex text: some Collection<UInt8>) {
        guard text.count.isMultiple(of: 2), text.allSatisfy({ $0.hexValue != nil }) else { return nil }
        let digits = text.compactMap(\.hexValue)
        self.init(stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] })
    }

    /// FNV-1a of 64 bits, in hexadecimal. It tells contents apart, and is no defence against a forger.
    package var checksum: String {
        let offsetBasis: UInt64 = 14_695_981_039_346_656_037
        let prime: UInt64 = 1_099_511_628_211
        return String(withUnsafeBytes { $0.reduce(offsetBasis) { ($0 ^ UInt64($1)) &* prime } }, radix: 16)
    }
}
#endif
