import SeedbedControl
import SeedbedCore
import SeedbedWire

/// One process of the app, across its connections.
final class LivePeer: @unchecked Sendable {
    private let network: StubNetwork
    /// The latest connection. An earlier one may look alive here long after a suspended app has lost it.
    private let latest = Locked<Socket?>(nil)
    /// Held while a connection is served, so that `lastID` is final before the next one is welcomed.
    private let turn = NSLock()
    private var lastID = 0

    init(network: StubNetwork) { self.network = network }

    /// Returns when the connection ends.
    func serve(_ reader: ByteReader, _ channel: Channel) {
        latest.exchange(channel.socket)?.end()
        network.peer.update { ($0.hasAttached, $0.connections) = (true, $0.connections + 1) }
        turn.withLock {
            let tickets = Locked<[Int: any Ticket]>([:])
            channel.send(.welcome(lastID: lastID))
            while let message = try? Message(from: reader), withAutoreleasePool({ take(message, channel, tickets) }) {}
            for ticket in tickets.exchange([:]).values { ticket.abandon() }
        }
        latest.withLock { if $0 === channel.socket { $0 = nil } }
        network.peer.update { $0.connections -= 1 }
    }

    /// Returns whether the message is one that an app may send.
    private func take(_ message: Message, _ channel: Channel, _ tickets: Locked<[Int: any Ticket]>) -> Bool {
        switch message {
        case .request(let id, let request):
            lastID = id
            let isSettled = Locked(false)
            let ticket = network.engine.resolve(request) { outcome in
                if outcome.ticket == nil {
                    isSettled.exchange(true)
                    tickets.withLock { $0[id] = nil }
                }
                channel.send(.outcome(id: id, outcome))
            }
            if let ticket { tickets.withLock { if !isSettled.value { $0[id] = ticket } } }
        case .abandon(let id):
            tickets.withLock { $0.removeValue(forKey: id) }?.abandon()
        case .report(let id, let reply):
            tickets.withLock { $0.removeValue(forKey: id) }?.report(reply) {}
            channel.send(.receipt(id: id))
        default:
            return false
        }
        return true
    }
}
