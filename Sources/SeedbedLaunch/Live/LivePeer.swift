import SeedbedControl
import SeedbedCore
import SeedbedWire

/// One process of the app, across its connections.
///
/// It is `Sendable` because `turn` guards `lastID`.
final class LivePeer: @unchecked Sendable {
    /// The requests of one connection, by the app's numbers for them.
    private struct Requests {
        /// Those whose answer has not ended.
        var tickets: [Int: any Ticket] = [:]
        /// The journal's numbers for the latest that were answered at once. The app may have given one up meanwhile.
        var answered: [Int: Int] = [:]
    }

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
        network.peer.update { peer in
            peer.hasAttached = true
            peer.connections += 1
        }
        turn.withLock {
            let requests = Locked(Requests())
            channel.send(.welcome(lastID: lastID))
            while let message = try? Message(from: reader), withAutoreleasePool({ take(message, channel, requests) }) {}
            for ticket in requests.exchange(Requests()).tickets.values { ticket.abandon() }
        }
        latest.withLock { if $0 === channel.socket { $0 = nil } }
        network.peer.update { $0.connections -= 1 }
    }

    /// Returns whether the message is one that an app may send.
    private func take(_ message: Message, _ channel: Channel, _ requests: Locked<Requests>) -> Bool {
        switch message {
        case .request(let id, let request):
            lastID = id
            resolve(request, id: id, channel, requests)
        case .event(let id, let event):
            let (ticket, number) = requests.withLock { requests in
                (event.isEnd ? requests.tickets.removeValue(forKey: id) : requests.tickets[id], requests.answered[id])
            }
            ticket?.report(event)
            if let number, case .end(let error?) = event { network.engine.withdrawAnswer(number: number, error: error) }
            if event.isEnd { channel.send(.receipt(id: id)) }
        default:
            return false
        }
        return true
    }

    private func resolve(_ request: StubRequest, id: Int, _ channel: Channel, _ requests: Locked<Requests>) {
        let ticket = network.engine.resolve(request) { outcome in
            requests.withLock { requests in
                requests.answered[id &- Engine.recentRequests] = nil
                guard outcome.ticket == nil else { return }
                requests.tickets[id] = nil
                requests.answered[id] = outcome.number
            }
            channel.send(.outcome(id: id, outcome))
            outcome.feed?.listen { channel.send(.event(id: id, $0)) }
        }
        requests.withLock { if $0.answered[id] == nil { $0.tickets[id] = ticket } }
    }
}
