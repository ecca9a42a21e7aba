import SeedbedCore

extension URLSession {
    /// Foundation's method, with the protocol's result type. Under test, a session whose configuration came from
    /// ``Config`` gives a stubbed socket.
    @_disfavoredOverload
    public func webSocketTask(with request: URLRequest) -> any URLSessionWebSocketTaskProtocol {
        #if HAS_ENGINE
        if let door = configuration.protocolClasses?.first(where: { $0 is SeededURLProtocol.Type }),
            let task = ProtocolBinding.of(door).router?.socketTask(for: request, fallback: Fallback(self))
        {
            return task
        }
        #endif
        return webSocketTask(with: request) as URLSessionWebSocketTask
    }
}

#if HAS_ENGINE
extension SeededURLSession {
    /// Makes a WebSocket, which a stub or the test serves.
    public func webSocketTask(with request: URLRequest) -> any URLSessionWebSocketTaskProtocol {
        router.socketTask(for: request, fallback: fallback) ?? fallback.session.webSocketTask(with: request)
    }
}

extension Router {
    /// `nil` if the socket is none of Seedbed's business.
    fileprivate func socketTask(for request: URLRequest, fallback: Fallback) -> SeededWebSocketTask? {
        guard request.isHTTP || request.url?.absoluteString.isSocketURL == true else { return nil }
        return backend(for: Caller()) { request.handshake }
            .map { SeededWebSocketTask(request, backend: $0, fallback: fallback) }
    }
}

extension URLRequest {
    /// The request as a WebSocket's, without what its session would add.
    var handshake: StubRequest {
        StubRequest(method: "GET", url: url?.absoluteString ?? "", headers: allHTTPHeaderFields ?? [:]).asSocket
    }
}
#endif
