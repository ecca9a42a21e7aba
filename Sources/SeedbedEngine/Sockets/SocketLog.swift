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

/// The latest messages of one WebSocket, bounded as the journal is, and how it ended.
package struct SocketLog: Sendable {
    private var kept = Queue<JournalMessage>()
    /// How many older messages went.
    package private(set) var dropped = 0
    /// How many had gone when the last of the app's own went. It is 0 while all of those are here.
    package private(set) var droppedFromApp = 0
    package private(set) var cost = 0
    /// `nil` while the socket is open.
    package var closure: SocketClosure?

    package init() {}

    package var messages: [JournalMessage] {
        get { kept.elements }
        set {
            kept = Queue()
            cost = 0
            for message in newValue { append(message) }
        }
    }

    /// How many messages there have been.
    package var total: Int { dropped + kept.count }

    /// The message of this number, from 0, unless it was dropped or is yet to come.
    package subscript(number: Int) -> JournalMessage? { kept[number - dropped] }

    package mutating func append(_ message: JournalMessage) {
        kept.append(message)
        cost += message.cost
        while kept.count > Limits.journalEntries || cost > Limits.bytes && kept.count > 1 {
            guard let oldest = kept.popFirst() else { return }
            cost -= oldest.cost
            dropped += 1
            if oldest.isFromApp { droppedFromApp = dropped }
        }
    }
}
#endif
