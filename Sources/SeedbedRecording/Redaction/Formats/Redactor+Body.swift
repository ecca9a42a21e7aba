import SeedbedCore

extension Redactor {
    private static let binaryKinds = wordSet("image audio video font")
    private static let binarySubtypes = wordSet("proto grpc msgpack cbor thrift avro zip pdf wasm")

    /// A body of any type. A binary one is never changed.
    ///
    /// - Parameter field: What names the body, if it is one bare value.
    func redacted(body: Data, type: String?, in field: NamedField = .unnamed, kind: String = "text") -> Data {
        guard !body.isEmpty, field.sensitivity != .kept else { return body }
        if let text = try? utf8Text(of: body, name: ""), case let first = text.first(where: { !$0.isSpace }),
            let result = redacted(json: text, in: first == ASCII.quote ? field : .unnamed)
        {
            return result == text ? body : result
        }
        let essence = MediaType.essence(type)
        guard !Self.isBinary(body, essence: essence) else { return body }
        // Latin-1 gives any other bytes back as they were.
        let utf8 = String(exactly: body)
        let text = utf8 ?? String(String.UnicodeScalarView(body.lazy.map { Unicode.Scalar($0) }))
        let result = redacted(text: text, essence: essence, in: field, kind: kind)
        guard result != text else { return body }
        return utf8 == nil ? Data(result.unicodeScalars.map { UInt8(clamping: $0.value) }) : Data(result.utf8)
    }

    /// RFC 7578. `nil` if the request's body is not `multipart/form-data`.
    func redacted(partsOf request: StubRequest) -> Data? {
        guard let parts = FormField.parts(of: request), !parts.isEmpty else { return nil }
        let body = request.body
        var splice = Splice()
        for part in parts {
            let content = body.subdata(in: part.content)
            let field = policy.field(part.name)
            var new = content
            if !part.isFile, let text = String(exactly: content) {
                new = Data(redacted(text, in: field, kind: "form field").utf8)
            } else {
                new = redacted(body: content, type: nil, in: field, kind: "form field")
            }
            let start = part.content.lowerBound - body.startIndex
            if new != content { splice.replace(start..<start + content.count, with: new) }
        }
        return splice.applied(to: body)
    }

    /// Text of no stated type, such as a JSON string, which may be markup, a URL or lines of settings.
    func redacted(document text: String) -> String {
        let bytes = text.utf8
        guard !Self.isPlainProse(bytes) else { return text }
        if bytes.first == ASCII.slash || ValueShape.isURL(text), !bytes.contains(where: \.isSpace) {
            return redacted(url: text)
        }
        if Self.isMarkup(text) || Self.holdsTags(text) && !bytes.contains(ASCII.lineFeed) {
            return redacted(markup: text, isHTML: !text.hasPrefix("<?xml"))
        }
        return redacted(lines: withoutPrivateKeys(text), isYAML: false)
    }

    private func redacted(text: String, essence: String, in field: NamedField, kind: String) -> String {
        if essence == MediaType.form { return redacted(form: text, kind: "form field") }
        if let table = redacted(table: text, essence: essence) { return table }
        if essence.hasSuffix("script") || essence == "text/css" { return redacted(code: text) }
        if Self.isMarkup(text) { return redacted(markup: text, isHTML: !essence.hasSuffix("xml")) }
        // JSON that is cut short, or has a prefix. Lines that are each JSON are read as such.
        let isBrokenJSON = essence.hasSuffix("/json") && !JSON.isValid(Data(text.cut(at: "\n").before.utf8))
        if isBrokenJSON, text.hasBytes("\":") { return redacted(freeText: withoutPrivateKeys(text)) }
        let isBare = field.sensitivity >= .credential || !text.trimmed.utf8.contains(where: \.isSpace)
        if pass == .finding, isBare, let stand = standIn(for: text.trimmed, in: field, kind: kind) { return stand }
        return redacted(lines: withoutPrivateKeys(text), isYAML: essence.hasSuffix("yaml") || essence.hasSuffix("yml"))
    }

    /// Most strings are short words with nothing that could give one a name, or make them a list.
    static func isPlainProse(_ bytes: some Sequence<UInt8>) -> Bool {
        var wordLength = 0
        return bytes.allSatisfy { byte in
            wordLength = byte == ASCII.space ? 0 : wordLength + 1
            return wordLength < 10 && (byte.isLetter || !byte.isOne(of: "=:<["))
        }
    }

    /// Whether some text has markup in its middle.
    static func holdsTags(_ text: String) -> Bool {
        text.utf8.contains(ASCII.lessThan) && ["</", "<input", "<meta"].contains(where: text.hasBytes)
    }

    private static func isMarkup(_ text: String) -> Bool {
        let start = text.unicodeScalars.drop { $0.properties.isWhitespace || $0 == "\u{FEFF}" }
        guard start.first == "<", let second = start.dropFirst().first else { return false }
        // A Link header starts with a URL in angle brackets.
        return (second.properties.isAlphabetic || second == "?" || second == "!")
            && !ValueShape.isURL(String(start.dropFirst().prefix(20)))
    }

    private static func isBinary(_ body: Data, essence: String) -> Bool {
        // An SVG image and a playlist are text.
        let isText = essence.hasSuffix("xml") || essence.hasSuffix("mpegurl")
        let (kind, subtype) = essence.cut(at: "/")
        let isStated = binaryKinds.contains(kind) || binarySubtypes.contains { subtype?.hasBytes($0) == true }
        let isStatedText = isText || kind == "text" || essence.hasSuffix("script") || essence.hasSuffix("json")
        let start = body.prefix(1024)
        return isStated && !isText || start.contains(0)
            || !isStatedText && start.contains { $0 < ASCII.space && !$0.isSpace }
    }
}
