#if HAS_ENGINE
/// Says what a stubbed WebSocket sends, how it replies and when it closes.
///
/// Start with `Stub.socket(_:)`, or with `.socket` for a later response. Other stubs do not have these calls, so
/// `Stub.get("/a").send("hi")` does not compile.
///
/// ```swift
/// Stub.socket("/chat").send("hello").on("bye", close: 1000)
/// ```
///
/// Each call has two forms, and the compiler picks one. The last socket call of a chain returns the finished ``Stub``
/// or ``StubResponse``, and those before it return the builder. To build in several statements, name the type:
///
/// ```swift
/// var socket: SocketBuilder<Stub> = Stub.socket("/prices")
/// for price in prices { socket = socket.send(.json(price)) }
/// try network.stub(socket.build())
/// ```
public struct SocketBuilder<Base: ResponseBuilder>: ResponseBuilder {
    /// The stub or the response, without the steps, replies and subprotocols below.
    var base: Base
    private var steps = SharedList<[SocketScript.Step]>([])
    private var replies = SharedList<[SocketScript.Reaction]>([])
    private var protocolNames: [String] = []

    init(base: Base) { self.base = base }

    /// The answer to the handshake, which calls such as `header` and `delay` change. ``build()`` adds the messages.
    public var response: StubResponse {
        get { base.response }
        set { base.response = newValue }
    }

    /// The finished stub or response.
    public func build() -> Base {
        let (steps, replies) = (steps.all, replies.all)
        guard !steps.isEmpty || !replies.isEmpty || !protocolNames.isEmpty else { return base }
        return base.changing { response in
            var script = response.script ?? SocketScript()
            script.open += steps
            script.replies += replies
            script.protocols += protocolNames
            try response.answer(with: script)
        }
    }

    /// Sends a message once the socket is open, `delay` after the one before.
    ///
    /// ```swift
    /// Stub.socket("/live").send("hello").send(.json(post), after: .seconds(1))
    /// ```
    public func send(_ message: SocketMessage, after delay: Duration = .zero) -> Base {
        adding(.message(message), after: delay).build()
    }

    /// Sends a message, in a chain that goes on with another socket call.
    @_disfavoredOverload
    public func send(_ message: SocketMessage, after delay: Duration = .zero) -> Self {
        adding(.message(message), after: delay)
    }

    /// Closes the socket, `delay` after the messages that it opens with.
    ///
    /// ```swift
    /// Stub.socket("/live").send("hello").close(1001, reason: "restarting")
    /// ```
    public func close(_ code: Int = 1000, reason: String = "", after delay: Duration = .zero) -> Base {
        adding(.close(code: code, reason: reason), after: delay).build()
    }

    /// Closes the socket, in a chain that goes on with another socket call.
    @_disfavoredOverload
    public func close(_ code: Int = 1000, reason: String = "", after delay: Duration = .zero) -> Self {
        adding(.close(code: code, reason: reason), after: delay)
    }

    /// Loses the connection without a close frame, `delay` after the messages that it opens with.
    ///
    /// ```swift
    /// Stub.socket("/live").drop(after: .seconds(1))
    /// ```
    public func drop(after delay: Duration = .zero) -> Base { close(CloseCode.dropped, after: delay) }

    /// Loses the connection, in a chain that goes on with another socket call.
    @_disfavoredOverload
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
    ) -> Base {
        replying(to: pattern, with: messages, close: code, after: delay, times: times).build()
    }

    /// Replies to each message that matches, in a chain that goes on with another socket call.
    @_disfavoredOverload
    public func on(
        _ pattern: MessagePattern, send messages: SocketMessage..., close code: Int? = nil,
        after delay: Duration = .zero, times: Int? = nil
    ) -> Self {
        replying(to: pattern, with: messages, close: code, after: delay, times: times)
    }

    /// Names the subprotocols that the server speaks. Without any, it takes the first that the app offers.
    ///
    /// ```swift
    /// Stub.socket("/graphql").protocols("graphql-transport-ws")
    /// ```
    public func protocols(_ names: String...) -> Base { adding(protocols: names).build() }

    /// Names the subprotocols, in a chain that goes on with another socket call.
    @_disfavoredOverload
    public func protocols(_ names: String...) -> Self { adding(protocols: names) }

    private func adding(_ event: SocketEvent, after delay: Duration) -> Self {
        var copy = self
        copy.steps.append(contentsOf: [SocketScript.Step(event: event, delay: delay.inSeconds)])
        return copy
    }

    private func adding(protocols names: [String]) -> Self {
        var copy = self
        copy.protocolNames += names
        return copy
    }

    private func replying(
        to pattern: MessagePattern, with messages: [SocketMessage], close code: Int?, after delay: Duration, times: Int?
    ) -> Self {
        var steps = messages.map { SocketScript.Step(event: .message($0)) }
        if let code { steps.append(SocketScript.Step(event: .close(code: code, reason: ""))) }
        if !steps.isEmpty { steps[0].delay = delay.inSeconds }
        var copy = self
        copy.replies.append(contentsOf: [SocketScript.Reaction(pattern: pattern, steps: steps, times: times)])
        return copy
    }
}
#endif
