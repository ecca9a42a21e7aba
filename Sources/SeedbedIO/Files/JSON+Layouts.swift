import SeedbedEngine

extension JSON {
    /// The value on one line, with every character outside ASCII escaped.
    package var asciiText: String {
        let text = compactText()
        guard !text.utf8.allSatisfy(\.isASCII) else { return text }
        return text.utf16.map { $0 <= ASCII.delete ? String(Unicode.Scalar(UInt8($0))) : Self.escape($0) }.joined()
    }

    /// The value on one line with no "<" in it, so that nothing in it can end an HTML script element.
    package var scriptBytes: [UInt8] {
        var bytes: [UInt8] = []
        write(to: &bytes)
        guard bytes.contains(ASCII.lessThan) else { return bytes }
        let pieces = bytes.split(separator: ASCII.lessThan, omittingEmptySubsequences: false)
        return Array(pieces.joined(separator: Self.escape(UInt16(ASCII.lessThan)).utf8))
    }

    /// The value indented by two spaces a level, as if it stood at `level`.
    package func indented(level: Int = 0) -> [UInt8] {
        var output: [UInt8] = []
        write(to: &output, level: level)
        return output
    }

    private func write(to output: inout [UInt8], level: Int) {
        guard let values = innerValues, !values.isEmpty else { return write(to: &output) }
        func startLine(after mark: UInt8?, level: Int) {
            if let mark { output.append(mark) }
            output.append(ASCII.lineFeed)
            output += repeatElement(ASCII.space, count: level * 2)
        }
        let opening = members == nil ? ASCII.openBracket : ASCII.openBrace
        for (index, value) in values.enumerated() {
            startLine(after: index == 0 ? opening : ASCII.comma, level: level + 1)
            if let members {
                JSON.string(members[index].key).write(to: &output)
                output += ": ".utf8
            }
            value.write(to: &output, level: level + 1)
        }
        startLine(after: nil, level: level)
        output.append(members == nil ? ASCII.closeBracket : ASCII.closeBrace)
    }
}
