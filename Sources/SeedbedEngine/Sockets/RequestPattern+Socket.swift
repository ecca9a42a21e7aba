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

    /// Whether a `ws://` URL or a socket response already shows that the stub is for a WebSocket.
    func impliesSocket(with responses: [StubResponse]) -> Bool {
        url.isSocketURL || responses.contains { $0.script != nil }
    }

    /// The conditions that a stub file must spell out.
    package func statedConditions(with responses: [StubResponse]) -> Conditions {
        var stated = conditions
        if stated.requiresSocket && impliesSocket(with: responses) { stated.requiresSocket = false }
        return stated
    }

    /// Keeps the pattern from matching a plain request for the same path.
    package mutating func requireSocket() {
        if !url.isSocketURL && !url.hasPrefix("/") {
            problem = .invalid("a WebSocket's URL starts with wss:// or ws://, or with / for any host")
        } else if method ?? "GET" != "GET" {
            problem = .invalid("a WebSocket opens with GET; leave the method out")
        }
        conditions.requiresSocket = true
    }
}
#endif
