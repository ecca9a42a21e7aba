import SeedbedEngine

// Disfavored, so that an app's calls on a concrete `URLSession` still go to Foundation's own methods.
extension URLSessionProtocol {
    /// Makes a WebSocket to a `ws` or `wss` URL.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func webSocketTask(with url: URL) -> any URLSessionWebSocketTaskProtocol {
        webSocketTask(with: URLRequest(url: url))
    }

    /// Makes a WebSocket that offers these subprotocols.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func webSocketTask(with url: URL, protocols: [String]) -> any URLSessionWebSocketTaskProtocol {
        var request = URLRequest(url: url)
        if !protocols.isEmpty {
            request.setValue(protocols.joined(separator: ", "), forHTTPHeaderField: "Sec-WebSocket-Protocol")
        }
        return webSocketTask(with: request)
    }

    /// For a session that has no WebSockets: a task on which every call fails with `unsupportedURL`.
    @_disfavoredOverload
    public func webSocketTask(with request: URLRequest) -> any URLSessionWebSocketTaskProtocol {
        UnsupportedSocketTask(session: "\(Self.self)")
    }
}

private final class UnsupportedSocketTask: URLSessionWebSocketTaskProtocol {
    private let error: URLError

    init(session: String) {
        let message = "\(session) has no WebSockets. Give it the webSocketTask(with:) of URLSessionProtocol."
        error = URLError(code: NSURLErrorUnsupportedURL, url: nil, message: message)
    }

    var closeCode: URLSessionWebSocketTask.CloseCode { .invalid }
    var closeReason: Data? { nil }
    var response: URLResponse? { nil }
    var state: URLSessionTask.State { .completed }
    var maximumMessageSize: Int {
        get { 0 }
        set {}
    }

    func resume() {}
    func cancel() {}
    func cancel(with closeCode: URLSessionWebSocketTask.CloseCode, reason: Data?) {}
    func sendPing(pongReceiveHandler: @escaping @Sendable ((any Error)?) -> Void) { pongReceiveHandler(error) }

    func send(_ message: URLSessionWebSocketTask.Message, completionHandler: @escaping @Sendable ((any Error)?) -> Void)
    {
        completionHandler(error)
    }

    func receive(completionHandler: @escaping @Sendable (Result<URLSessionWebSocketTask.Message, any Error>) -> Void) {
        completionHandler(.failure(error))
    }
}
