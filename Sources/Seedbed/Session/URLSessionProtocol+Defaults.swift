import SeedbedEngine

// Each member is disfavored so that an app's calls on a concrete `URLSession` still go to Foundation's own methods.
// The linker strips no public function, so those that are no requirement are compiled into the apps that call them.
extension URLSessionProtocol {
    /// Makes a task that loads `url`.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func dataTask(
        with url: URL, completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        dataTask(with: URLRequest(url: url), completionHandler: completionHandler)
    }

    /// Makes a task that loads `url` into a file, which the handler must move if it wants to keep it.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func downloadTask(
        with url: URL, completionHandler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        downloadTask(with: URLRequest(url: url), completionHandler: completionHandler)
    }

    /// Loads `url`.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func data(from url: URL) async throws -> (Data, URLResponse) { try await data(for: URLRequest(url: url)) }

    /// Loads `request`.
    @_disfavoredOverload
    public func data(for request: URLRequest) async throws -> (Data, URLResponse) {
        try await awaitTask(for: request) { dataTask(with: request, completionHandler: $0) }
    }

    /// Sends `bodyData`.
    @_disfavoredOverload
    public func upload(for request: URLRequest, from bodyData: Data) async throws -> (Data, URLResponse) {
        try await awaitTask(for: request) { uploadTask(with: request, from: bodyData, completionHandler: $0) }
    }

    /// Sends a file.
    @_disfavoredOverload
    public func upload(for request: URLRequest, fromFile fileURL: URL) async throws -> (Data, URLResponse) {
        try await awaitTask(for: request) { uploadTask(with: request, fromFile: fileURL, completionHandler: $0) }
    }

    /// Loads `url` into a file, which the caller must move or remove.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func download(from url: URL) async throws -> (URL, URLResponse) {
        try await download(for: URLRequest(url: url))
    }

    /// Loads `request` into a file, which the caller must move or remove.
    @_disfavoredOverload
    public func download(for request: URLRequest) async throws -> (URL, URLResponse) {
        let kept = DownloadFile.newURL()
        let (_, response) = try await awaitTask(for: request) { finish in
            downloadTask(with: request) { file, response, error in
                guard let file else { return finish(nil, response, error) }
                // The session may remove its file once this handler returns.
                do {
                    try FileManager.default.moveItem(at: file, to: kept)
                    finish(Data(), response, error)
                } catch {
                    finish(nil, response, error)
                }
            }
        }
        return (kept, response)
    }

    /// Loads `url`, and returns as soon as its headers have come.
    ///
    /// ```swift
    /// let (bytes, response) = try await Config.urlSession.bytes(from: url)
    /// for try await line in bytes.lines { print(line) }
    /// ```
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func bytes(from url: URL, delegate: (any URLSessionTaskDelegate)? = nil) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        try await bytes(for: URLRequest(url: url), delegate: delegate)
    }

    /// Loads `request`, and returns as soon as its headers have come.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func bytes(for request: URLRequest) async throws -> (URLSessionBytes, URLResponse) {
        try await bytes(for: request, delegate: nil)
    }

    /// Loads `url`, with a delegate for this one task.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func data(from url: URL, delegate: (any URLSessionTaskDelegate)?) async throws -> (Data, URLResponse) {
        try await data(for: URLRequest(url: url), delegate: delegate)
    }

    /// Loads `url` into a file, with a delegate for this one task.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func download(from url: URL, delegate: (any URLSessionTaskDelegate)?) async throws -> (URL, URLResponse) {
        try await download(for: URLRequest(url: url), delegate: delegate)
    }

    // MARK: For a session that has only completion handlers, and so nothing to tell a delegate

    /// Loads all of `request`, and then gives its body.
    @_disfavoredOverload
    public func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        let pipe = BytePipe(url: request.url)
        let task = dataTask(with: request) { data, response, error in
            if let response { pipe.receive(response) }
            if let data { pipe.receive(data) }
            pipe.finish(error)
        }
        return try await URLSessionBytes.load(task, through: pipe)
    }

    /// Loads `request`, and ignores the delegate.
    @_disfavoredOverload
    public func data(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        Data, URLResponse
    ) {
        try await data(for: request)
    }

    /// Sends `bodyData`, and ignores the delegate.
    @_disfavoredOverload
    public func upload(for request: URLRequest, from bodyData: Data, delegate: (any URLSessionTaskDelegate)?)
        async throws -> (Data, URLResponse)
    {
        try await upload(for: request, from: bodyData)
    }

    /// Sends a file, and ignores the delegate.
    @_disfavoredOverload
    public func upload(for request: URLRequest, fromFile fileURL: URL, delegate: (any URLSessionTaskDelegate)?)
        async throws -> (Data, URLResponse)
    {
        try await upload(for: request, fromFile: fileURL)
    }

    /// Loads `request` into a file, and ignores the delegate.
    @_disfavoredOverload
    public func download(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URL, URLResponse
    ) {
        try await download(for: request)
    }
}
