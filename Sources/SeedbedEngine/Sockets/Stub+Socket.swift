#if HAS_ENGINE
extension RequestPattern {
    /// The WebSockets to `url`, which starts with `ws://` or `wss://`, or with `/` for any host.
    ///
    /// ```swift
    /// try network.verify(.socket("wss://chat.example.com/rooms/{id}"), count: 2)
    /// ```
    public static func socket(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> RequestPattern {
        var pattern = RequestPattern.get(url, file: file, line: line)
        pattern.requireSocket()
        return pattern
    }
}

extension Stub {
    /// A stub that accepts WebSockets to `url`, which starts with `ws://` or `wss://`, or with `/` for any host.
    ///
    /// A status, an error or `hang()` makes it refuse the handshake.
    ///
    /// ```swift
    /// Stub.socket("wss://chat.example.com/rooms/{id}").send("hello").on("bye", close: 1000)
    /// Stub.socket("/live").status(503).then(.socket)
    /// ```
    public static func socket(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> Stub {
        var stub = Stub(.socket(url, file: file, line: line))
        stub.response = .socket
        return stub
    }
}

// The script of a stub that starts with `Stub.socket(_:)`.
extension ResponseBuilder {
    /// Sends a message once the socket is open, `delay` after the one before.
    ///
    /// ```swift
    /// Stub.socket("/live").send("hello").send(.json(post), after: .seconds(1))
    /// ```
    public func send(_ message: SocketMessage, after delay: Duration = .zero) -> Self {
        scripting { $0.open.append(SocketScript.Step(event: .message(message), delay: delay.inSeconds)) }
    }

    /// Closes the socket, `delay` after the messages that it opens with.
    ///
    /// ```swift
    /// Stub.socket("/live").send("hello").close(1001, reason: "restarting")
    /// ```
    public func close(_ code: Int = 1000, reason: String = "", after delay: Duration = .zero) -> Self {
        scripting {
            $0.open.append(SocketScript.Step(event: .close(code: code, reason: reason), delay: delay.inSeconds))
        }
    }

    /// Loses the connection without a close frame, `delay` after the messages that it opens with.
    ///
    /// ```swift
    /// Stub.socket("/live").drop(after: .seconds(1))
    /// ```
    public func drop(after delay: Duration = .zero) -> Self { close(CloseCode.dropped, after: delay) }

    /// Replies to each message of the app that matches. The first reply that matches is used.
    ///
    /// ```swift
    /// Stub.socket("/chat").on(.json(["type": "ping"]), send: .json(["type": "pong"])).on("bye", close: 1000)
    /// ```
    ///
    /// - Parameters:
    ///   - pattern: The messages to reply to.
    ///   - messages: What to send.
    ///   - code: A code to close with afterwards. 1006 drops the connection.
    ///   - delay: How long to wait first.
    ///   - times: How many messages of one connection to reply to, if not all.
    /// - Returns: The stub or response with that reply.
    public func on(
        _ pattern: MessagePattern, send messages: SocketMessage..., close code: Int? = nil,
        after delay: Duration = .zero, times: Int? = nil
    ) -> Self {
        var steps = messages.map { SocketScript.Step(event: .message($0)) }
        if let code { steps.append(SocketScript.Step(event: .close(code: code, reason: ""))) }
        if !steps.isEmpty { steps[0].delay = delay.inSeconds }
        return scripting { $0.replies.append(SocketScript.Reaction(pattern: pattern, steps: steps, times: times)) }
    }

    /// Names the subprotocols that the server speaks. Without any, it takes the first that the app offers.
    ///
    /// ```swift
    /// Stub.socket("/graphql").protocols("graphql-transport-ws")
    /// ```
    public func protocols(_ names: String...) -> Self { scripting { $0.protocols += names } }

    func scripting(_ change: (inout SocketScript) -> Void) -> Self {
        changing { response in
            var script = response.script ?? SocketScript()
            change(&script)
            try response.answer(with: script)
        }
    }
}

extension StubResponse {
    /// Accepts a WebSocket, as a later response of a sequence or as what a closure returns.
    ///
    /// ```swift
    /// Stub.socket("/live").drop().then(.socket.send("back again"))
    /// ```
    public static var socket: StubResponse { empty.scripting { _ in } }
}
#endif
