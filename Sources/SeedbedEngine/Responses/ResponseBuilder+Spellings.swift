#if HAS_ENGINE
// Other spellings of what the builder can say, as people first type them.
extension ResponseBuilder {
    /// Adds several headers.
    public func headers(_ fields: [String: String]) -> Self {
        fields.sorted(by: <).reduce(self) { $0.header($1.key, $1.value) }
    }

    /// Fails the request with the code of `error`.
    @_disfavoredOverload
    public func error(_ error: URLError) -> Self { self.error(error.code) }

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

    /// Answers with a status and plain text.
    public func text(_ text: String, status: Int) -> Self { self.status(status).text(text) }

    /// Answers with a file that must hold JSON, looked up beside the calling source file and then in the working
    /// directory.
    public func json(file path: String, relativeTo source: StaticString = #filePath) -> Self {
        json(at: { try locate(path, beside: source) })
    }

    /// Answers with a resource of `bundle` that must hold JSON.
    public func json(file name: String, in bundle: Bundle) -> Self { json(at: { try locate(name, in: bundle) }) }

    private func json(at locate: () throws -> String) -> Self {
        changing {
            let path = try locate()
            let text = try utf8Text(of: readFile(at: path), name: path)
            try JSONReader.read(text, name: printable(path)) { try $0.skip() }
            try $0.setBody(text, mediaType: MediaType.json)
        }
    }

    // These take only what is not `Encodable` as a whole, so a call that can mean the other form does.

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

    /// Changes the JSON body of a real answer by a merge patch whose values may be of different types.
    ///
    /// ```swift
    /// Stub.get("/me").network().patching(json: ["plan": "pro", "seats": 3, "trial": nil])
    /// ```
    @_disfavoredOverload
    public func patching(json object: [String: Any?]) -> Self { patching { try Data(jsonLiteral: object) } }
}

extension StubResponse {
    /// A request that fails with the code of `error`.
    @_disfavoredOverload
    public static func error(_ error: URLError) -> StubResponse { .error(error.code) }

    /// A response that waits this many seconds.
    @_disfavoredOverload
    public static func delay(_ seconds: TimeInterval) -> StubResponse { empty.delay(seconds) }

    /// A response whose body is a file that must hold JSON.
    public static func json(file path: String, relativeTo source: StaticString = #filePath) -> StubResponse {
        empty.json(file: path, relativeTo: source)
    }

    /// A response whose body claims to be JSON and is not checked.
    public static func malformedJSON(_ text: String) -> StubResponse { empty.malformedJSON(text) }
}
#endif
