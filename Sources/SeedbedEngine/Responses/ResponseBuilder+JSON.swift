#if HAS_ENGINE
extension ResponseBuilder {
    /// Answers with the encoding of `value`. Without an encoder, it is the set's, or one that sorts keys.
    public func json(_ value: some Encodable, encoder: JSONEncoder? = nil) -> Self {
        json(encodedBy: { try encodeJSON(value, with: encoder) })
    }

    /// Answers with this JSON text, byte for byte. It must be valid; for broken JSON, use ``malformedJSON(_:)``.
    public func json(_ text: String) -> Self { json(Data(text.utf8)) }

    /// Answers with these bytes, which must be valid JSON.
    public func json(_ data: Data) -> Self {
        changing {
            do {
                try JSONReader.read(utf8Text(of: data, name: "the JSON body"), name: "the JSON body") { try $0.skip() }
            } catch let error as SeedbedError {
                throw SeedbedError(error.code, "\(error); to send it so on purpose, use malformedJSON")
            }
            try $0.setBody(data, mediaType: MediaType.json)
        }
    }

    // The next two are disfavoured, so that a literal that is `Encodable` as a whole goes to the encoder.

    /// Answers with a JSON object whose values may be of different types. Keys are sorted.
    ///
    /// A value is `nil`, anything `Encodable`, or another such object or list.
    ///
    /// ```swift
    /// Stub.get("/posts/1").json(["id": 1, "title": "x", "tags": [nil, true]])
    /// ```
    @_disfavoredOverload
    public func json(_ object: [String: Any?]) -> Self { json(encodedBy: { try Data(jsonLiteral: object) }) }

    /// Answers with a JSON list whose values may be of different types.
    @_disfavoredOverload
    public func json(_ list: [Any?]) -> Self { json(encodedBy: { try Data(jsonLiteral: list) }) }

    /// Answers with a status and this JSON text.
    public func json(_ text: String, status: Int) -> Self { self.status(status).json(text) }

    /// Answers with a status and these bytes of JSON.
    public func json(_ data: Data, status: Int) -> Self { self.status(status).json(data) }

    /// Answers with a status and the encoding of `value`.
    public func json(_ value: some Encodable, status: Int) -> Self { self.status(status).json(value) }

    /// Answers with a status and a JSON object whose values may be of different types.
    @_disfavoredOverload
    public func json(_ object: [String: Any?], status: Int) -> Self { self.status(status).json(object) }

    /// Answers with a status and a JSON list whose values may be of different types.
    @_disfavoredOverload
    public func json(_ list: [Any?], status: Int) -> Self { self.status(status).json(list) }

    /// Answers with a file that must hold JSON, looked up beside the calling source file and then in the working
    /// directory.
    public func json(file name: String, relativeTo source: StaticString = #filePath) -> Self {
        changing {
            let path = try locate(name, beside: source)
            let text = try utf8Text(of: readFile(at: path), name: path)
            try JSONReader.read(text, name: printable(path)) { try $0.skip() }
            try $0.setBody(text, mediaType: MediaType.json)
        }
    }

    /// Answers with text that claims to be JSON and is not checked, for a test of a broken answer.
    ///
    /// ```swift
    /// Stub.get("/posts").malformedJSON("{")
    /// ```
    public func malformedJSON(_ text: String) -> Self {
        changing { try $0.setBody(Data(text.utf8), mediaType: MediaType.json) }
    }

    /// Answers with the JSON that `encode` makes, now and again for a set that has an encoder.
    package func json(encodedBy encode: @escaping () throws -> Data) -> Self {
        // The value need not be `Sendable`. It is read again only while a set of stubs is made.
        nonisolated(unsafe) let encode = encode
        return changing {
            try $0.setBody(encode(), mediaType: MediaType.json)
            $0.encodeBody = { try encode() }
        }
    }
}
#endif
