#if HAS_ENGINE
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

    /// A stub that accepts WebSockets to `url`, for a chain that goes on with a call of ``SocketBuilder``.
    @_disfavoredOverload
    public static func socket(_ url: String, file: StaticString = #filePath, line: UInt = #line) -> SocketBuilder<Stub>
    {
        SocketBuilder(base: socket(url, file: file, line: line))
    }
}

extension StubResponse {
    /// Accepts a WebSocket, as a later response of a sequence or as what a closure returns.
    ///
    /// ```swift
    /// Stub.socket("/live").drop().then(.socket.send("back again"))
    /// ```
    public static var socket: StubResponse { empty.changing { try $0.answer(with: SocketScript()) } }
}

// A type cannot declare two properties of one name, so this one comes from the protocol.
extension ResponseBuilder where Self == StubResponse {
    /// Accepts a WebSocket, for a chain that goes on with a call of ``SocketBuilder``.
    @_disfavoredOverload
    public static var socket: SocketBuilder<StubResponse> { SocketBuilder(base: StubResponse.socket) }
}
#endif
