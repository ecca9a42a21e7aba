#if HAS_ENGINE
// The calls that a response can start with, as in `.then(.status(201))`. Any other call can follow one of them.
extension StubResponse {
    static var empty: StubResponse { StubResponse(Reply()) }

    /// A response with `status` and no body.
    public static func status(_ status: Int) -> StubResponse { empty.status(status) }

    /// A response whose body is the encoding of `value`.
    public static func json(_ value: some Encodable, status: Int = 200) -> StubResponse { .status(status).json(value) }

    /// A response whose body is this JSON text.
    public static func json(_ text: String, status: Int = 200) -> StubResponse { .status(status).json(text) }

    /// A response whose body is these bytes of JSON.
    public static func json(_ data: Data, status: Int = 200) -> StubResponse { .status(status).json(data) }

    /// A plain-text response.
    public static func text(_ text: String, status: Int = 200) -> StubResponse { .status(status).text(text) }

    /// A request that fails with `code`.
    public static func error(_ code: URLError.Code) -> StubResponse { .status(200).error(code) }

    /// A response with a JSON object whose values may be of different types.
    ///
    /// ```swift
    /// Stub.post("/posts").status(500).then(.json(["id": 7, "title": "Hi"], status: 201))
    /// ```
    @_disfavoredOverload
    public static func json(_ object: [String: Any?], status: Int = 200) -> StubResponse {
        .status(status).json(object)
    }

    /// A response with a JSON list whose values may be of different types.
    @_disfavoredOverload
    public static func json(_ list: [Any?], status: Int = 200) -> StubResponse { .status(status).json(list) }

    /// A response whose body is what `encoder` makes of `value`.
    public static func json(_ value: some Encodable, encoder: JSONEncoder, status: Int = 200) -> StubResponse {
        .status(status).json(value, encoder: encoder)
    }

    /// A response whose body is these bytes.
    public static func data(_ data: Data, contentType: String = "application/octet-stream", status: Int = 200)
        -> StubResponse
    {
        .status(status).data(data, contentType: contentType)
    }

    /// A response whose body is a file, looked up beside the calling source file and then in the working directory.
    ///
    /// ```swift
    /// Stub.get("/posts").file("page1.json").then(.file("page2.json"))
    /// ```
    public static func file(_ path: String, status: Int = 200, relativeTo source: StaticString = #filePath)
        -> StubResponse
    {
        .status(status).file(path, relativeTo: source)
    }

    /// A response whose body is a resource of `bundle`.
    public static func file(_ name: String, in bundle: Bundle, status: Int = 200) -> StubResponse {
        .status(status).file(name, in: bundle)
    }

    /// A redirect to `location`, which may be relative.
    public static func redirect(to location: String, status: Int = 302) -> StubResponse {
        empty.redirect(to: location, status: status)
    }

    /// The real network's answer.
    ///
    /// ```swift
    /// Stub.get("/posts").error(.timedOut).then(.network())
    /// ```
    public static func network() -> StubResponse { empty.network() }

    /// A response that never comes.
    public static func hang() -> StubResponse { empty.hang() }

    /// A response that waits, for at most an hour.
    public static func delay(_ delay: Duration) -> StubResponse { empty.delay(delay) }

    /// A streamed response that starts with this text.
    public static func chunk(_ text: String, after delay: Duration = .zero) -> StubResponse {
        empty.chunk(text, after: delay)
    }

    /// A streamed response that starts with these bytes.
    public static func chunk(_ data: Data, after delay: Duration = .zero) -> StubResponse {
        empty.chunk(data, after: delay)
    }

    /// A `text/event-stream` response that starts with this event.
    public static func event(_ data: String, name: String? = nil, id: String? = nil, after delay: Duration = .zero)
        -> StubResponse
    {
        empty.event(data, name: name, id: id, after: delay)
    }
}
#endif
