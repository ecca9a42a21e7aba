#if HAS_ENGINE
/// The latest messages of one WebSocket, bounded as the journal is, and how it ended.
package struct SocketLog: Sendable {
    private var kept = Queue<JournalMessage>()
    /// How many older messages were dropped to stay within the limit.
    package private(set) var dropped = 0
    /// The value of `dropped` just after a message from the app was last dropped, or 0 if none has been.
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
