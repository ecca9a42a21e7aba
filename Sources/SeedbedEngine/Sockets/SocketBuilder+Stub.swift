#if HAS_ENGINE
// The calls of a stub, so that they can stand before a socket call: `.socket("/a").when("online").send("hi")`.
extension SocketBuilder: RequestBuilder where Base == Stub {
    /// Starts a stub that accepts the WebSockets that match `pattern`.
    public init(_ pattern: RequestPattern) {
        var stub = Stub(pattern)
        stub.pattern.requireSocket()
        stub.response = .socket
        self.init(base: stub)
    }

    /// The handshakes that the stub answers.
    public var pattern: RequestPattern {
        get { base.pattern }
        set { base.pattern = newValue }
    }

    /// Adds the response to the next connection. The socket calls that follow shape that response.
    public func then(_ next: StubResponse) -> Self { Self(base: build().then(next)) }

    /// Answers only while `state` is set.
    public func when(_ state: String) -> Self { Self(base: build().when(state)) }

    /// Answers only while `state` is not set.
    public func unless(_ state: String) -> Self { Self(base: build().unless(state)) }

    /// Ranks the stub in its set by a number. The lowest wins.
    public func priority(_ priority: Int) -> Self { Self(base: build().priority(priority)) }

    /// Answers `count` connections, and then no longer matches.
    public func times(_ count: Int) -> Self { Self(base: build().times(count)) }

    /// Exempts the stub from the OpenAPI spec that its network is held to.
    public func ignoringSpec() -> Self { Self(base: build().ignoringSpec()) }
}
#endif
