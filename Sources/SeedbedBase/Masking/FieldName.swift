#if HAS_ENGINE
/// The name of a header, a query item or a key, as lower-case words. Case, `-` and `_` make no difference to it.
package struct FieldName: Sendable {
    package let words: [String]
    package let joined: String

    package init(_ name: String) {
        let bytes = Array(name.utf8.prefix(200))
        words = bytes.split { !$0.isAlphanumeric && $0 <= ASCII.delete }.flatMap(Self.pieces).map {
            String(lossy: $0).lowercased()
        }
        joined = words.joined()
    }

    /// Whether it names something that gives access to whoever has it, such as an invitation.
    package var grantsEntry: Bool { words.contains(where: Vocabulary.linkWords.contains) }

    /// Splits letters and digits where a reader would: `AWSKeyV2` is `AWS`, `Key`, `V` and `2`.
    static func pieces(of run: ArraySlice<UInt8>) -> [ArraySlice<UInt8>] {
        var pieces: [ArraySlice<UInt8>] = []
        var start = run.startIndex
        for index in run.indices.dropFirst() {
            let isBeforeSmallLetter = index + 1 < run.endIndex && run[index + 1].isLowercase
            let startsWord = run[index].isUppercase && (run[index - 1].isLowercase || isBeforeSmallLetter)
            if startsWord || run[index].isDigit != run[index - 1].isDigit {
                pieces.append(run[start..<index])
                start = index
            }
        }
        return pieces + [run[start...]]
    }
}

/// The words of a list that spaces and line breaks separate.
package func wordSet(_ list: String) -> Set<String> { Set(list.split(whereSeparator: \.isWhitespace).map(String.init)) }
#endif
