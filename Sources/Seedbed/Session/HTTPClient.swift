import SeedbedEngine

/// A small client over a session, for which a status outside 200–299 is an error.
///
/// ```swift
/// let posts = try await HTTPClient().get(url, as: [Post].self)
/// try await HTTPClient().post(url, json: Post(id: 2, title: "Hello"))
/// ```
public struct HTTPClient: Sendable {
    /// The server answered with a status outside 200–299.
    public struct StatusError: Error, LocalizedError, CustomStringConvertible {
        /// The response, with its headers and final URL.
        public let response: HTTPURLResponse
        /// The response's body.
        public let body: Data

        /// The response's status.
        public var status: Int { response.statusCode }
        /// The status and the URL, with credentials masked.
        public var description: String {
            "HTTP \(status) from \(masked(url: response.url?.absoluteString ?? "the server"))"
        }
        /// The description.
        public var errorDescription: String? { description }
    }

    @usableFromInline let session: any URLSessionProtocol

    /// A client on `session`.
    public init(session: any URLSessionProtocol = Config.urlSession) { self.session = session }

    // The linker strips no public function, so these are compiled into the apps that call them.

    /// Loads `url`, and calls `completion` with either the body or an error. Returns the task, already resumed.
    @discardableResult
    @_alwaysEmitIntoClient
    public func get(_ url: URL, completion: @escaping @Sendable (Data?, (any Error)?) -> Void)
        -> any URLSessionDataTaskProtocol
    {
        let task = session.dataTask(with: url) { data, response, error in
            let failure = error ?? Self.statusError(response, body: data ?? Data())
            completion(failure == nil ? data ?? Data() : nil, failure)
        }
        task.resume()
        return task
    }

    /// The body at `url`.
    @_alwaysEmitIntoClient
    public func get(_ url: URL) async throws -> Data { try await send(URLRequest(url: url)) }

    /// The JSON at `url`, decoded.
    @_alwaysEmitIntoClient
    public func get<Value: Decodable>(_ url: URL, as type: Value.Type, decoder: JSONDecoder = JSONDecoder())
        async throws -> Value
    {
        try await send(URLRequest(url: url), as: type, decoder: decoder)
    }

    /// Posts `body`, and returns the response's body.
    @discardableResult
    @_alwaysEmitIntoClient
    public func post(_ url: URL, body: Data, contentType: String) async throws -> Data {
        var request = URLRequest(url: url)
        request.httpMethod = "POST"
        request.httpBody = body
        request.setValue(contentType, forHTTPHeaderField: "Content-Type")
        return try await send(request)
    }

    /// Posts `value` as JSON, and returns the response's body.
    @discardableResult
    @_alwaysEmitIntoClient
    public func post(_ url: URL, json value: some Encodable, encoder: JSONEncoder = JSONEncoder()) async throws -> Data
    {
        try await post(url, body: encoder.encode(value), contentType: "application/json")
    }

    /// Posts `value` as JSON, and decodes the response's JSON.
    @_alwaysEmitIntoClient
    public func post<Value: Decodable>(
        _ url: URL, json value: some Encodable, as type: Value.Type, encoder: JSONEncoder = JSONEncoder(),
        decoder: JSONDecoder = JSONDecoder()
    ) async throws -> Value {
        try decoder.decode(type, from: await post(url, json: value, encoder: encoder))
    }

    /// Sends `request`, and returns the response's body.
    @discardableResult
    @_alwaysEmitIntoClient
    public func send(_ request: URLRequest) async throws -> Data {
        let (data, response) = try await session.data(for: request)
        if let error = Self.statusError(response, body: data) { throw error }
        return data
    }

    /// Sends `request`, and decodes the response's JSON.
    @_alwaysEmitIntoClient
    public func send<Value: Decodable>(
        _ request: URLRequest, as type: Value.Type, decoder: JSONDecoder = JSONDecoder()
    ) async throws -> Value {
        try decoder.decode(type, from: await send(request))
    }

    @usableFromInline
    static func statusError(_ response: URLResponse?, body: Data) -> StatusError? {
        guard let response = response as? HTTPURLResponse, !(200...299).contains(response.statusCode) else {
            return nil
        }
        return StatusError(response: response, body: body)
    }
}
