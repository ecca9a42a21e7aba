#if HAS_ENGINE
extension Reply {
    /// Turns a body of UTF-8 text into the charset that the headers name.
    ///
    /// Text with a NUL is left alone: it is how a recording spells bytes that are UTF-16 already.
    mutating func encodeText() throws {
        guard let charset = Charset(contentType: headers.value("Content-Type")), !body.contains(0) else { return }
        var rest = body[...]
        var encoded = Data()
        var pieces = chunks ?? [Chunk(length: body.count, delay: 0)]
        for index in pieces.indices where pieces[index].length > 0 {
            let bytes = rest.prefix(pieces[index].length)
            rest = rest.dropFirst(bytes.count)
            let piece = try String(exactly: bytes).map { try charset.encode($0, isStart: encoded.isEmpty) } ?? bytes
            encoded += piece
            pieces[index].length = piece.count
        }
        body = encoded
        if chunks != nil { chunks = pieces }
    }

    /// Whether the body, if a stub file gave it as text, would be sent with these very bytes.
    package var survivesAsText: Bool {
        var copy = self
        return (try? copy.encodeText()) != nil && copy.body == body
    }
}
#endif
