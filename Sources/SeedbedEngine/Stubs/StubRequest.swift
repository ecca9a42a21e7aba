#if HAS_ENGINE
/// A request that the app sent, as a closure stub and the journal see it.
///
/// ```swift
/// Stub.get("/posts/{id}").respond { request in .text("Post \(request.pathParameters["id"] ?? "")") }
/// ```
public struct StubRequest: Sendable {
    /// The method, in upper case.
    public package(set) var method: String
    /// The whole URL, as it was sent.
    public package(set) var url: String
    /// The headers, with the session's additional headers and cookies.
    public package(set) var headers: [String: String]
    /// The body as it was sent, which is empty if there was none. See also ``decodedBody``.
    public package(set) var body: Data
    /// What each `{name}` of the answering stub's path or query stood for, decoded.
    public package(set) var pathParameters: [String: String] = [:]
    package var cachePolicy = URLRequest.CachePolicy.useProtocolCachePolicy
    package var timeout = 60.0
    /// Whether the request has a body that the platform did not hand over.
    package var isBodyHidden = false
    /// How many stubs' closures led to this request.
    package var closureDepth = 0
    /// Why the door can hand the app no answer. The request is matched and journalled, and then fails.
    package var obstacle: String?
    /// Whether the door only asks if the request would go to the network, as it may ask several times.
    package var isProbe = false
    /// The time that its stubs have fixed for templates.
    var fixedNow: Date?
    /// That of the stub that answers it, or else of its network.
    package var coding: JSONCoding?

    package init(method: String, url: String, headers: [String: String] = [:], body: Data = Data()) {
        self.method = method == "GET" ? method : method.uppercased()
        self.url = url
        self.headers = headers
        self.body = body
    }

    /// The value of a header, whatever the case of its name.
    public func header(_ name: String) -> String? { headers.first { $0.key.equalsIgnoringCase(name) }?.value }

    /// The decoded value of the first query item called `name`.
    public func query(_ name: String) -> String? {
        FormField.parse(url.cut(at: "#").before.cut(at: "?").after ?? "").first { $0.name == name }?.value
    }

    var hiddenBodyMessage: String {
        "The body of \(self) is needed, but Foundation hides an upload task's body from a URLProtocol. "
            + "Upload with Config.urlSession, or set httpBody on a data task."
    }
}

extension StubRequest: CustomStringConvertible {
    /// The method and URL, with credentials masked.
    public var description: String { "\(shortened(method)) \(masked(url: url))" }
}

extension StubRequest {
    /// The body with its `Content-Encoding` of `gzip` or `deflate` undone, which is what conditions see.
    ///
    /// It throws if the body is damaged, grows past 256 MiB, has another compression, or is hidden by the platform.
    ///
    /// ```swift
    /// let lines = try request.decodedBody.split(separator: UInt8(ascii: "\n"))
    /// ```
    ///
    /// The journal keeps the body as it was sent, and `decodedBody`, `decode` and `form` undo the encoding. If a
    /// condition needs a body that is damaged, too large, or in `br` or `zstd`, the request fails and says so.
    public var decodedBody: Data { get throws { try decodedBody(limit: Limits.bytes) } }

    /// It throws `tooLarge` as soon as decompressing passes `limit` bytes.
    package func decodedBody(limit: Int) throws -> Data {
        guard !isBodyHidden else { throw SeedbedError.invalid(hiddenBodyMessage) }
        guard !body.isEmpty, let codings = header("Content-Encoding")?.lowercased().pieces(",") else { return body }
        guard codings.count <= Limits.contentCodings else {
            throw SeedbedError(.tooLarge, "The body of \(self) has more than \(Limits.contentCodings) encodings")
        }
        return try codings.reversed().reduce(body) { data, coding in
            switch coding.trimmed {
            case "gzip", "x-gzip", "deflate": return try inflated(data, name: "The body of \(self)", limit: limit)
            case "br", "zstd", "compress":
                throw SeedbedError.invalid(
                    "The body of \(self) is needed, but is compressed with \(coding.trimmed). Send gzip or deflate "
                        + "under test, or match without the body.")
            // Apps also put a charset or `identity` here, which leave the bytes as they are.
            default: return data
            }
        }
    }
}
#endif
