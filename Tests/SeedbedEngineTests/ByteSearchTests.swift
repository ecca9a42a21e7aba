import SeedbedHost
import Testing

struct ByteSearchTests {
    /// Every text of up to six letters against every part of up to three, in a slice that does not start at 0.
    @Test func itFindsWhatAPlainSearchFinds() {
        func words(upTo length: Int) -> [[UInt8]] {
            length == 0 ? [[]] : [[]] + words(upTo: length - 1).flatMap { [$0 + [1], $0 + [2]] }
        }
        for text in words(upTo: 6) {
            let data = Data([1, 2] + text).dropFirst(2)
            for part in words(upTo: 3) {
                let offset = (0...text.count).first { text[$0...].starts(with: part) }
                #expect(data.range(ofBytes: part, from: 2) == offset.map { $0 + 2..<$0 + 2 + part.count })
                #expect(String(lossy: text).hasBytes(String(lossy: part)) == (offset != nil))
            }
        }
    }
}
