import SeedbedEngine

/// A task that a ``URLSessionProtocol`` made. Foundation's data, upload and download tasks conform.
public protocol URLSessionDataTaskProtocol: AnyObject, Sendable {
    /// Starts the task.
    func resume()
    /// Ends the task with `URLError.cancelled`, unless it has ended.
    func cancel()
}

/// The calls of `URLSession` that an app makes, so that a seeded session or a mock can stand in for it.
///
/// A conforming type writes the four completion-handler methods for a `URLRequest`, and gets all the rest.
///
/// ```swift
/// struct PostService {
///     var session: any URLSessionProtocol = Config.urlSession
///
///     func load(_ url: URL) async throws -> Data { try await session.data(from: url).0 }
/// }
/// ```
///
/// Besides data, upload and download tasks it has `bytes`, and where Combine exists `dataTaskPublisher(for:)`, which
/// gives an `AnyPublisher`. In production each is the real session's own call, where it has one. The `bytes` of a
/// conformance of your own gives the body once it is whole, and ignores a delegate.
public protocol URLSessionProtocol: Sendable {
    /// Makes a task that loads `request`.
    func dataTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol

    /// Makes a task that sends `bodyData`.
    func uploadTask(
        with request: URLRequest, from bodyData: Data?,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol

    /// Makes a task that sends a file.
    func uploadTask(
        with request: URLRequest, fromFile fileURL: URL,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol

    /// Makes a task that loads `request` into a file, which the handler must move if it wants to keep it.
    func downloadTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol

    /// Makes a WebSocket. In a type that leaves this out, every call of the task fails.
    func webSocketTask(with request: URLRequest) -> any URLSessionWebSocketTaskProtocol

    /// Loads `request`.
    func data(for request: URLRequest) async throws -> (Data, URLResponse)
    /// Sends `bodyData`.
    func upload(for request: URLRequest, from bodyData: Data) async throws -> (Data, URLResponse)
    /// Sends a file.
    func upload(for request: URLRequest, fromFile fileURL: URL) async throws -> (Data, URLResponse)
    /// Loads `request` into a file, which the caller must move or remove.
    func download(for request: URLRequest) async throws -> (URL, URLResponse)

    /// Loads `request`, with a delegate for this one task.
    func data(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (Data, URLResponse)
    /// Sends `bodyData`, with a delegate for this one task.
    func upload(for request: URLRequest, from bodyData: Data, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        Data, URLResponse
    )
    /// Sends a file, with a delegate for this one task.
    func upload(for request: URLRequest, fromFile fileURL: URL, delegate: (any URLSessionTaskDelegate)?) async throws
        -> (Data, URLResponse)
    /// Loads `request` into a file, with a delegate for this one task.
    func download(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (URL, URLResponse)
    /// Loads `request`, and returns as soon as its headers have come.
    func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URLSessionBytes, URLResponse
    )
}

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

/// Awaits a completion-handler task. On Linux, cancelling Foundation's own async calls can deadlock; this cannot.
func awaitTask(
    for request: URLRequest,
    _ makeTask: (@escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void) -> any URLSessionDataTaskProtocol
) async throws -> (Data, URLResponse) {
    if Task.isCancelled { throw URLError(code: NSURLErrorCancelled, url: request.url) }
    let state = Locked<(task: (any URLSessionDataTaskProtocol)?, isCancelled: Bool)>((nil, false))
    return try await withTaskCancellationHandler {
        try await withCheckedThrowingContinuation { continuation in
            let task = makeTask { data, response, error in
                let last = state.exchange((nil, false))
                if last.isCancelled { (last.task as? URLSessionTask)?.awaitPendingCancellation() }
                if let data, let response, error == nil { return continuation.resume(returning: (data, response)) }
                continuation.resume(throwing: error ?? URLError(code: NSURLErrorBadServerResponse, url: request.url))
            }
            let isCancelled = state.withLock { state in
                state.task = task
                return state.isCancelled
            }
            task.resume()
            if isCancelled { task.cancel() }
        }
    } onCancel: {
        state.withLock { state in
            state.isCancelled = true
            return state.task
        }?.cancel()
    }
}
