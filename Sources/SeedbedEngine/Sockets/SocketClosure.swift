#if HAS_ENGINE
/// How a WebSocket ended.
///
/// ```swift
/// #expect(try await socket.waitForClose().code == 1001)
/// ```
public struct SocketClosure: Sendable, Equatable {
    /// The close code. It is 1005 if none was given, and 1006 if the connection was dropped.
    public package(set) var code: Int
    /// The reason, which is empty if none was given.
    public package(set) var reason: String
    /// Whether the app's side ended it.
    public package(set) var isFromApp: Bool
    /// How long after the start of the handshake it ended.
    public package(set) var time: Duration

    package init(code: Int, reason: String, isFromApp: Bool, time: Duration) {
        self.code = code
        self.reason = reason
        self.isFromApp = isFromApp
        self.time = time
    }
}
#endif
