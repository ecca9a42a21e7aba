import SeedbedCore

extension Redactor {
    /// Finds secrets in text of any kind, such as HTML, an event stream or broken JSON, by what stands before them:
    /// `name=`, `"name":`, `name: "`, `<name>` and `://user:`. It reads each byte a bounded number of times.
    func redacted(freeText data: Data) -> Data {
        var splice = Splice(data)
        data.withUnsafeBytes { raw in
            let text = FreeText(bytes: raw)
            var index = 0
            while index < raw.count {
                let end = text.end(from: index) { $0.isAlphanumeric || $0 == 0x5F || $0 == 0x2D }
                guard end > index else {
                    index += 1
                    continue
                }
                if let credentials = text.credentials(afterScheme: end) {
                    let (user, password) = text.string(credentials).cut(at: ":")
                    _ = hide(String(lossy: percentDecoded(password ?? user)), at: "URL credentials")
                    splice.replace(credentials.lowerBound..<credentials.upperBound + 1, with: Data())
                    index = credentials.upperBound
                } else if let value = text.value(ofName: index..<end, ifSecret: isSecret) {
                    let stand = hide(
                        String(lossy: percentDecoded(text.string(value.range))),
                        at: "text after \(text.string(index..<end))")
                    splice.replace(value.range, with: Data((value.isNumber ? "0" : stand).utf8))
                    index = value.range.upperBound
                } else {
                    index = end
                }
            }
        }
        return splice.result
    }
}

private struct FreeText {
    let bytes: UnsafeRawBufferPointer

    /// The byte at `index`, or a line break outside the text.
    subscript(index: Int) -> UInt8 { index >= 0 && index < bytes.count ? bytes[index] : 0x0A }

    func string(_ range: Range<Int>) -> String { String(lossy: bytes[range]) }

    func end(from start: Int, while holds: (UInt8) -> Bool) -> Int {
        var index = start
        while index < bytes.count && holds(bytes[index]) { index += 1 }
        return index
    }

    /// The `user:password` of a URL whose scheme ends at `index`.
    func credentials(afterScheme index: Int) -> Range<Int>? {
        guard self[index] == 0x3A, self[index + 1] == 0x2F, self[index + 2] == 0x2F else { return nil }
        let last = end(from: index + 3) { $0 > 0x20 && !"/?#\"<>\\".utf8.contains($0) }
        return bytes[index + 3..<last].lastIndex(of: 0x40).map { index + 3..<$0 }
    }

    func value(ofName name: Range<Int>, ifSecret isSecret: (String) -> Bool) -> (range: Range<Int>, isNumber: Bool)? {
        let before = self[name.lowerBound - 1]
        let closed = end(from: name.upperBound) { $0 == 0x22 || $0 == 0x27 || $0 == 0x5C || $0 == 0x5D }
        let mark = end(from: closed) { $0 == 0x20 }
        let isTag = before == 0x3C && self[name.upperBound] == 0x3E
        guard isTag || self[mark] == 0x3D || self[mark] == 0x3A, name.count < 100, isSecret(string(name)) else {
            return nil
        }
        if isTag {
            let range = name.upperBound + 1..<end(from: name.upperBound + 1) { $0 != 0x3C }
            return string(range).trimmed.isEmpty ? nil : (range, false)
        }
        let start = end(from: mark + 1) { $0 == 0x20 }
        if let range = quotedText(at: start) { return (range, false) }
        if self[mark] == 0x3D, start == closed + 1 {
            return (start..<end(from: start) { $0 > 0x20 && !"&;,\"'<>#)\\".utf8.contains($0) }, false)
        }
        guard closed > name.upperBound, self[start].isDigit else { return nil }
        return (start..<end(from: start) { $0.isDigit || $0 == 0x2E }, true)
    }

    /// What stands between quotes that open at `index`. They may be escaped, as in JSON inside a JSON string.
    private func quotedText(at index: Int) -> Range<Int>? {
        let isEscaped = self[index] == 0x5C
        let (quote, start) = isEscaped ? (self[index + 1], index + 2) : (self[index], index + 1)
        guard quote == 0x22 || quote == 0x27 else { return nil }
        var last = start
        while self[last] != quote && self[last] != 0x0A && !(isEscaped && self[last] == 0x5C && self[last + 1] == quote)
        {
            last += self[last] == 0x5C ? 2 : 1
        }
        return start..<min(last, bytes.count)
    }
}
