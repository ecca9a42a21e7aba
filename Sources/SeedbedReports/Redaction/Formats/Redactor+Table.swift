import SeedbedEngine

extension Redactor {
    /// RFC 4180, with commas, semicolons or tabs, in which the first row names the columns. `nil` for other text.
    func redacted(table text: String, essence: String) -> String? {
        let head = text.utf8.prefix(4096).prefix { $0 != ASCII.lineFeed && $0 != ASCII.carriageReturn }
        let counts = ",;\t".utf8.map { separator in (separator: separator, count: head.count { $0 == separator }) }
        guard let separator = counts.max(by: { $0.count < $1.count })?.separator else { return nil }
        let isStated = essence.hasSuffix("csv") || essence.hasSuffix("separated-values")
        guard isStated || namesSecretColumn(Array(head), separator: separator) else { return nil }

        let bytes = Array(text.utf8)
        var splice = Splice()
        var columns: [NamedField] = []
        var column = 0
        var isHead = true
        var index = 0
        while index < bytes.count {
            let (cell, end) = Self.cell(in: bytes, at: index, separator: separator)
            let field = isHead || column >= columns.count ? .unnamed : columns[column]
            if isHead { columns.append(policy.field(String(lossy: bytes[cell]))) }
            splice.edit(cell, of: bytes) { redacted($0, in: field, kind: "column") }
            column = bytes[padded: end] == separator ? column + 1 : 0
            isHead = isHead && column > 0
            index = end + 1
        }
        return splice.applied(to: text)
    }

    /// An upload or a download often does not say that it is a table.
    private func namesSecretColumn(_ head: [UInt8], separator: UInt8) -> Bool {
        guard head.allSatisfy({ $0.isNameCharacter || $0 == separator || $0 == ASCII.quote }) else { return false }
        let names = head.split(separator: separator)
        return names.count > 1 && names.contains { policy.field(String(lossy: $0)).sensitivity >= .credential }
    }

    /// A cell's text without its quotes, and the offset of the separator or line break after it.
    private static func cell(in bytes: [UInt8], at start: Int, separator: UInt8) -> (text: Range<Int>, end: Int) {
        func end(from offset: Int) -> Int {
            bytes.end(from: offset) { $0 != separator && $0 != ASCII.lineFeed && $0 != ASCII.carriageReturn }
        }
        guard bytes[start] == ASCII.quote else { return (bytes.trimming(start..<end(from: start)), end(from: start)) }
        var closing = bytes.offset(of: "\"", from: start + 1)
        while bytes.has("\"\"", at: closing) { closing = bytes.offset(of: "\"", from: closing + 2) }
        return (start + 1..<closing, end(from: closing))
    }
}
