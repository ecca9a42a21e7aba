import SeedbedEngine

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
