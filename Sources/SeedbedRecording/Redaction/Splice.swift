import SeedbedCore

/// Replaces ranges of some bytes, from left to right. With no replacement, nothing is copied.
struct Splice {
    private let original: Data
    private var output: Data?
    private var copied = 0

    init(_ original: Data) { self.original = original }

    /// - Parameter range: Offsets from the first byte, at or after the last range.
    mutating func replace(_ range: Range<Int>, with data: Data) {
        if output == nil { output = Data(capacity: original.count + 64) }
        output?.append(original[original.startIndex + copied..<original.startIndex + range.lowerBound])
        output?.append(data)
        copied = range.upperBound
    }

    var result: Data {
        mutating get {
            if output != nil && copied < original.count { replace(original.count..<original.count, with: Data()) }
            return output ?? original
        }
    }
}
