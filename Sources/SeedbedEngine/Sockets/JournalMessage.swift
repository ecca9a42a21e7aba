#if HAS_ENGINE
/// A message that crossed a WebSocket.
///
/// ```swift
/// let sent = socket.messages.filter(\.isFromApp).map(\.message)
/// ```
public struct JournalMessage: Sendable, Equatable {
    /// The text or the bytes.
    public package(set) var message: SocketMessage
    /// Whether the app sent it. Otherwise a stub, the test or a real server did.
    public package(set) var isFromApp: Bool
    /// How long after the start of the handshake it was sent.
    public package(set) var time: Duration

    package init(_ message: SocketMessage, isFromApp: Bool, time: Duration) {
        self.message = message
        self.isFromApp = isFromApp
        self.time = time
    }

    /// The bytes that count against the journal's limit. An empty message takes room too.
    var cost: Int { message.data.count + 128 }
}
#endif
