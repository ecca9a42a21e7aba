import SeedbedCore

extension Redactor {
    /// Finds secrets in text of any kind, such as HTML, an event stream or broken JSON, by what stands before them.
    ///
    /// - Parameter isCode: Whether only JSON's own spelling counts, as replacing any `key=…` would break a script.
    func redacted(freeText data: Data, isCode: Bool = false) -> Data {
        var splice = Splice(data)
        data.withUnsafeBytes { raw in
            let text = FreeText(bytes: raw, isCode: isCode)
            var index = 0
            while index < raw.count {
                let name = index..<text.end(from: index) { $0.isAlphanumeric || $0 == 0x5F || $0 == 0x2D }
                index = max(name.upperBound, index + 1)
                guard !name.isEmpty else { continue }
                if let credentials = text.credentials(afterScheme: name.upperBound) {
                    hide(credentials: text.string(credentials))
                    splice.replace(credentials.lowerBound..<credentials.upperBound + 1, with: Data())
                    index = credentials.upperBound
                } else if let found = text.values(ofName: name, ifSecret: isSecret) {
                    for value in found.values {
                        let stand = hide(
                            String(lossy: percentDecoded(text.string(value.range))),
                            at: "text after \(text.string(name))")
                        splice.replace(value.range, with: Data((value.isNumber ? "0" : stand).utf8))
                    }
                    index = max(index, found.end)
                }
            }
        }
        return splice.result
    }
}
