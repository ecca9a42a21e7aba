#if HAS_ENGINE
import SeedbedEngine

/// The app's hold on a socket in the test's process. It lasts as long as the connection on which it was accepted.
final class LiveSocket: SocketLink {
    /// The open sockets of one connection, by their requests' numbers. It is `nil` once the connection is lost.
    final class Table: Sendable {
        fileprivate let channel: Channel
        fileprivate let open = Locked<[Int: @Sendable (SocketEvent) -> Void]?>([:])

        init(_ channel: Channel) { self.channel = channel }

        func deliver(_ event: SocketEvent, to id: Int) { listener(id, after: event)?(event) }

        func dropAll() {
            for deliver in (open.exchange(nil) ?? [:]).values { deliver(.drop) }
        }

        /// Forgets a socket that `event` ends.
        @discardableResult
        fileprivate func listener(_ id: Int, after event: SocketEvent) -> (@Sendable (SocketEvent) -> Void)? {
            open.withLock { if case .close = event { $0?.removeValue(forKey: id) } else { $0?[id] } }
        }
    }

    private let id: Int
    private let table: Table

    init(id: Int, in table: Table) {
        self.id = id
        self.table = table
    }

    func open(headers: [Header], deliver: @escaping @Sendable (SocketEvent) -> Void) {
        let isConnected = table.open.withLock { open in
            open?[id] = deliver
            return open != nil
        }
        if isConnected { table.channel.send(.socketOpen(id: id, headers)) } else { deliver(.drop) }
    }

    func report(_ event: SocketEvent, isFromApp: Bool) {
        table.listener(id, after: event)
        table.channel.send(.socketEvent(id: id, event, isFromApp: isFromApp))
    }
}
#endif
