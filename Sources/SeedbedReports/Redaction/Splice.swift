import SeedbedEngine

/// Replacements for ranges of some bytes, gathered in any order. With none, nothing is copied.
package struct Splice {
    private var edits: [(range: Range<Int>, bytes: Data)] = []

    package init() {}

    /// - Parameter range: Offsets from the first byte. Of ranges that overlap, the one that starts first counts.
    package mutating func replace(_ range: Range<Int>, with bytes: Data) { edits.append((range, bytes)) }

    package mutating func replace(_ range: Range<Int>, with text: String) { replace(range, with: Data(text.utf8)) }

    /// Replaces the text in a range of `bytes` by what `change` makes of it.
    mutating func edit(_ range: Range<Int>, of bytes: [UInt8], _ change: (String) -> String) {
        let old = String(lossy: bytes[range])
        let new = change(old)
        if new != old { replace(range, with: new) }
    }

    package func applied(to text: String) -> String {
        edits.isEmpty ? text : String(lossy: applied(to: Data(text.utf8)))
    }

    package func applied(to original: Data) -> Data {
        guard !edits.isEmpty else { return original }
        var output = Data(capacity: original.count + edits.reduce(0) { $0 + $1.bytes.count })
        var copied = 0
        for (range, bytes) in edits.sorted(by: { $0.range.lowerBound < $1.range.lowerBound })
        where range.lowerBound >= copied {
            output.append(original.prefix(range.lowerBound).dropFirst(copied))
            output.append(bytes)
            copied = range.upperBound
        }
        output.append(original.dropFirst(copied))
        return output
    }
}
