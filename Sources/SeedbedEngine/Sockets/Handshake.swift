#if HAS_ENGINE
// How a WebSocket's opening request and its answer are recognised and spelled.
extension StubRequest {
    /// Whether the request opens a WebSocket. Every door gives such a request a `ws` or `wss` URL.
    package var isSocket: Bool { url.isSocketURL }

    /// The request as every door describes a WebSocket's handshake.
    package var asSocket: StubRequest {
        var request = self
        request.url = url.asSocketURL
        request.headers = headers.filter { !Header.upgrade.isNamed($0.key) }
        request.headers[Header.upgrade.name] = Header.upgrade.value
        return request
    }
}

extension String {
    package var isSocketURL: Bool { strncasecmp(self, "ws:", 3) == 0 || strncasecmp(self, "wss:", 4) == 0 }

    /// The URL with `ws` for `http`, and `wss` for `https`.
    package var asSocketURL: String { strncasecmp(self, "http", 4) == 0 ? "ws" + dropFirst(4) : self }

    /// The URL with `http` for `ws`, and `https` for `wss`.
    package var asHTTPURL: String { isSocketURL ? "http" + dropFirst(2) : self }
}

extension Reply {
    /// The head of a WebSocket that is open.
    package init(switchingWith headers: [Header]) {
        self.init(status: 101, headers: headers)
        chunks = []
        ending = .hang
    }
}

extension Header {
    /// The header that asks for a WebSocket. Every handshake is given exactly this spelling.
    package static let upgrade = Header("Upgrade", "websocket")
    package static let subprotocol = "Sec-WebSocket-Protocol"
}
#endif
