#if HAS_ENGINE
extension StubRequest {
    /// The request with its URL, method, headers and body, and the cache policy and the timeout that it or its session
    /// asked for. A `StubServer` sees only HTTP, so there those two are the defaults.
    public var urlRequest: URLRequest {
        var request = URLRequest(url: URL(fileURLWithPath: "/"), cachePolicy: cachePolicy, timeoutInterval: timeout)
        request.url = URL(string: url)
        request.httpMethod = method
        request.allHTTPHeaderFields = headers
        request.httpBody = body.isEmpty ? nil : body
        return request
    }

    /// The decoded value of the first field called `name`, in a URL-encoded or multipart body.
    ///
    /// It is `nil` for a part whose bytes are no text. Read those with ``part(_:)``.
    public func form(_ name: String) -> String? {
        let parts = parts
        guard parts.isEmpty else { return parts.first { $0.name == name }?.text }
        return FormField.parse(bodyOf: self).first { $0.name == name }?.value
    }

    /// The body decoded from JSON. Without a decoder, it is the set's, or one that undoes the set's encoder.
    ///
    /// ```swift
    /// Stub.post("/posts").respond { request in .json(try request.decode(Post.self), status: 201) }
    /// ```
    public func decode<Value: Decodable>(_ type: Value.Type, using decoder: JSONDecoder? = nil) throws -> Value {
        let decoder = try decoder ?? JSONDecoder.of(coding)
        let body = try decodedBody
        do {
            return try decoder.decode(type, from: body)
        } catch {
            throw SeedbedError.invalid("The body of \(self) (\(counted(body.count, "byte"))) is no \(type): \(error)")
        }
    }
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
