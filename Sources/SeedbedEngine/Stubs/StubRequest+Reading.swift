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
    public func form(_ name: String) -> String? { FormField.parse(bodyOf: self).first { $0.name == name }?.value }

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
#endif
