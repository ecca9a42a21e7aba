#if HAS_ENGINE
import SeedbedEngine

/// Sends messages over a socket, in order, from any thread, without ever blocking the sender.
///
/// Both sides send from the thread that reads. If that could block, two full buffers would deadlock them.
package final class Channel: Sendable {
    package let socket: Socket
    /// What the system has not yet taken. It is `nil` while no thread is draining it.
    private let backlog = Locked<[Data]?>(nil)

    package init(_ socket: Socket) { self.socket = socket }

    /// A failure ends the socket, so the reading thread is the one place that deals with a lost connection.
    package func send(_ message: Message) {
        let pieces = message.encoded
        backlog.withLock { backlog in
            for piece in pieces {
                if backlog != nil {
                    backlog?.append(piece)
                    continue
                }
                guard let rest = try? socket.writeWithoutWaiting(piece) else { return socket.end() }
                guard !rest.isEmpty else { continue }
                backlog = [rest]
                startThread(named: "Seedbed.send", drain)
            }
        }
    }

    @Sendable private func drain() {
        while true {
            let pieces = backlog.withLock { backlog in
                defer { backlog = backlog?.isEmpty == false ? [] : nil }
                return backlog ?? []
            }
            if pieces.isEmpty { return }
            do {
                for piece in pieces { try socket.write(piece) }
            } catch {
                socket.end()
            }
        }
    }
}
#endif
