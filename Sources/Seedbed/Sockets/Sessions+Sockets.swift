import SeedbedEngine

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
    /// `nil` if Seedbed does not handle this socket.
    fileprivate func socketTask(for request: URLRequest, fallback: Fallback) -> SeededWebSocketTask? {
        guard request.isHTTP || request.url?.absoluteString.isSocketURL == true else { return nil }
        return backend(for: Caller()) { request.handshake }
            .map { SeededWebSocketTask(request, backend: $0, fallback: fallback) }
    }
}

extension Backend {
    /// Whether the stubs keep a socket from the network. A socket that a protocol has taken cannot be given back, so
    /// this is asked first. It only matches, which under a live test takes one exchange with the test's process.
    func holdsBack(socket request: URLRequest) -> Bool {
        var probe = request.handshake
        probe.isProbe = true
        let (passes, answered) = (Locked(false), DispatchSemaphore(value: 0))
        _ = source.resolve(probe) { outcome in
            passes.exchange(outcome.alteration != nil)
            answered.signal()
        }
        _ = answered.wait(timeout: .now() + 5)
        return !passes.value
    }
}

extension URLRequest {
    /// The request as a WebSocket's, without what its session would add.
    var handshake: StubRequest {
        StubRequest(method: "GET", url: url?.absoluteString ?? "", headers: allHTTPHeaderFields ?? [:]).asSocket
    }

    /// Apple's platforms give the handshake an `http` or `https` URL.
    var isSocket: Bool {
        value(forHTTPHeaderField: Header.upgrade.name)?.equalsIgnoringCase(Header.upgrade.value) == true
            || url?.absoluteString.isSocketURL == true
    }

    /// Why Foundation's own WebSocket task fails: a `URLProtocol` can fail one, but not serve it.
    var reasonSocketFails: String {
        "The WebSocket to \(masked(url: handshake.url)) is a task of a concrete URLSession, which cannot be stubbed. "
            + "Open it with Config.urlSession.webSocketTask(with:), or point it at a StubServer."
    }
}
#endif
