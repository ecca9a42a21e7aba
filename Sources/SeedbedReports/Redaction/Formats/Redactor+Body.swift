import SeedbedEngine

extension Redactor {
    private static let binaryKinds = wordSet("image audio video font")
    private static let binarySubtypes = wordSet("proto grpc msgpack cbor thrift avro zip pdf wasm")

    /// A body of any type. If it cannot be cleaned, the state says so, and the caller leaves it out.
    ///
    /// - Parameter field: What names the body, if it is one bare value.
    func redacted(body: Data, type: String?, in field: NamedField = .unnamed, kind: String = "text") -> Data {
        guard !body.isEmpty, field.sensitivity != .kept else { return body }
        let essence = MediaType.essence(type)
        if let parts = redacted(binaryMultipart: body, type: type) { return parts }
        // These need not have a control character, and would then pass for text in an older charset.
        if let packed = redacted(packed: body, essence: essence) { return checked(binary: packed) }
        let bodyEncoding = body.markedEncoding ?? body.unmarkedWideEncoding ?? .utf8
        let decoded = try? utf8Text(of: body, encoding: bodyEncoding, name: "")
        let text = decoded ?? body
        var result = redacted(json: text, in: text.first { !$0.isSpace } == ASCII.quote ? field : .unnamed)
        // Without a type that says so, zero bytes are more often a length than UTF-16.
        if result == nil, !Self.isBinary(Self.isText(essence) ? text : body, essence: essence) {
            result = redacted(bytes: text, essence: essence, in: field, kind: kind)
        }
        guard let result else { return redacted(binary: body, essence: essence) }
        guard result != text else { return body }
        // It goes back into its encoding, after its byte-order mark if it had one.
        let encoding = decoded == nil ? .utf8 : bodyEncoding
        let (old, new) = (text.converted(to: encoding), result.converted(to: encoding))
        return body.dropLast(old.count) + new
    }

    private func redacted(bytes: Data, essence: String, in field: NamedField, kind: String) -> Data {
        let ending = Data(bytes.reversed().prefix(while: \.endsRecord).reversed())
        let content = bytes.dropLast(ending.count)
        if !ending.isEmpty, let json = redacted(json: content) { return json + ending }
        if let text = String(exactly: content) {
            return Data(redacted(text: text, essence: essence, in: field, kind: kind).utf8) + ending
        }
        // As scalars of the same value, the bytes of any other charset come back as they were.
        let text = String(String.UnicodeScalarView(content.lazy.map { Unicode.Scalar($0) }))
        let result = redacted(text: text, essence: essence, in: field, kind: kind)
        return Data(result.unicodeScalars.map { UInt8(clamping: $0.value) }) + ending
    }

    /// RFC 7578. `nil` if the request's body is not `multipart/form-data`.
    func redacted(partsOf request: StubRequest) -> Data? {
        guard let parts = FormField.parts(of: request), !parts.isEmpty else { return nil }
        let body = request.body
        var splice = Splice()
        var headStart = body.startIndex
        for part in parts {
            if pass == .spreading, part.isFile, let head = String(exactly: body[headStart..<part.content.lowerBound]) {
                let range = headStart - body.startIndex..<part.content.lowerBound - body.startIndex
                splice.replace(range, with: spread(over: head, in: .unnamed, kind: "file name"))
            }
            headStart = part.content.upperBound
            let content = body.subdata(in: part.content)
            let field = policy.field(part.name)
            var new = content
            if !part.isFile, let text = String(exactly: content) {
                new = Data(redacted(text, in: field, kind: "form field").utf8)
            } else {
                new =
                    part.isFile
                    ? redacted(upload: content, type: nil, in: field, kind: "form field")
                    : redacted(body: content, type: nil, in: field, kind: "form field")
            }
            let start = part.content.lowerBound - body.startIndex
            if new != content { splice.replace(start..<start + content.count, with: new) }
        }
        return splice.applied(to: body)
    }

    /// RFC 2046, section 5.1. `nil` unless the body is multipart, and has a part that is not text.
    private func redacted(binaryMultipart given: Data, type: String?) -> Data? {
        guard let type, MediaType.essence(type).hasPrefix("multipart/"),
            let boundary = MediaType.parameter("boundary", in: type), given.plainText == nil
        else { return nil }
        let body = Data(given)
        var splice = Splice()
        var opening = body.range(ofBytes: "--\(boundary)".utf8, from: 0)
        while let start = opening?.upperBound, let closing = body.range(ofBytes: "\r\n--\(boundary)".utf8, from: start)
        {
            opening = closing
            guard let gap = body[..<closing.lowerBound].range(ofBytes: "\r\n\r\n".utf8, from: start) else { continue }
            let lines = String(lossy: body[start..<gap.lowerBound]).pieces("\n").map { $0.cut(at: ":") }
            let headers = lines.map { Header($0.before.trimmed, $0.after?.trimmed ?? "") }
            let field = policy.field(MediaType.parameter("name", in: headers.value("Content-Disposition") ?? "") ?? "")
            let range = gap.upperBound..<closing.lowerBound
            let content = body.subdata(in: range)
            let new = nested { redacted(body: content, type: headers.value("Content-Type"), in: field) } ?? content
            guard new != content else { continue }
            if new.count != content.count, headers.value("Content-Length") != nil {
                state.cause = BodyState.holdsSecret
            }
            splice.replace(range, with: new)
        }
        return checked(binary: splice.applied(to: body))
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
        if pass == .finding, isBare, let replacement = placeholder(for: text.trimmed, in: field, kind: kind) {
            return replacement
        }
        if pass == .finding, isBare { doubtful.note(text.trimmed, in: field) }
        return redacted(lines: withoutPrivateKeys(text), isYAML: essence.hasSuffix("yaml") || essence.hasSuffix("yml"))
    }

    /// Most strings are short words with nothing that could give one a name, or make them a list or a card's number.
    static func isPlainProse(_ bytes: some Sequence<UInt8>) -> Bool {
        var wordLength = 0
        var digitCount = 0
        return bytes.allSatisfy { byte in
            wordLength = byte == ASCII.space ? 0 : wordLength + 1
            if byte.isDigit { digitCount += 1 }
            return wordLength < 10 && digitCount < 13 && (byte.isLetter || !byte.isOne(of: "=:<["))
        }
    }

    /// Whether some text has markup in its middle.
    static func holdsTags(_ text: String) -> Bool {
        text.utf8.contains(ASCII.lessThan) && ["</", "<input", "<meta"].contains(where: text.hasBytes)
    }

    private static func isMarkup(_ text: String) -> Bool {
        let start = text.unicodeScalars.drop(while: \.properties.isWhitespace)
        guard start.first == "<", let second = start.dropFirst().first else { return false }
        // A Link header starts with a URL in angle brackets.
        return (second.properties.isAlphabetic || second == "?" || second == "!")
            && !ValueShape.isURL(String(start.dropFirst().prefix(20)))
    }

    /// An SVG image and a playlist are text too.
    private static func isText(_ essence: String) -> Bool {
        essence.hasPrefix("text/")
            || ["xml", "mpegurl", "script", "json", "urlencoded"].contains(where: essence.hasSuffix)
    }

    private static func isBinary(_ body: Data, essence: String) -> Bool {
        let start = body.prefix(1024)
        if start.prefix(4).contains(0) && body.count > 4 { return true }
        let hasControls = start.contains { $0 < ASCII.space && !$0.isSpace && !$0.endsRecord }
        // A type may be wrong. Text with a control character and a NUL is believed only if it is UTF-8.
        if isText(essence) { return hasControls && start.contains(0) && String(exactly: body) == nil }
        // Text in an older charset has some ASCII, if only its spaces.
        if !start.contains(where: \.isASCII), String(data: body, encoding: .utf8) == nil { return true }
        let (kind, subtype) = essence.cut(at: "/")
        return hasControls || binaryKinds.contains(kind) || binarySubtypes.contains { subtype?.hasBytes($0) == true }
    }
}

extension Data {
    /// UTF-16 or UTF-32, if the first bytes are Latin text in one of them. A server need not send a byte-order mark,
    /// and the secrets in its text must still be found.
    fileprivate var unmarkedWideEncoding: String.Encoding? {
        let start = Data(prefix(4))
        guard start.count == 4, start.contains(0) else { return nil }
        return [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian].first {
            guard let text = String(data: start, encoding: $0), !text.isEmpty else { return false }
            return text.unicodeScalars.allSatisfy { (1...0xFF).contains($0.value) }
        }
    }

    /// UTF-8 text in another encoding.
    fileprivate func converted(to encoding: String.Encoding) -> Data {
        encoding == .utf8 ? self : String(lossy: self).data(using: encoding) ?? self
    }
}
