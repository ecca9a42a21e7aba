import Seedbed
import SeedbedChecks
import SeedbedEngine

/// One process of the app, across its connections.
///
/// It is `Sendable` because `turn` guards `lastID` and `policy`.
final class LivePeer: @unchecked Sendable {
    /// The requests of one connection, by the app's numbers for them.
    private struct Requests {
        /// Those whose answer has not ended.
        var tickets: [Int: any Ticket] = [:]
        /// The journal's numbers for the latest that were answered at once. The app may have given one up meanwhile.
        var answered: [Int: Int] = [:]
        /// The WebSockets that have not ended.
        var sockets: [Int: any SocketLink] = [:]

        mutating func forget(socket id: Int) {
            sockets[id] = nil
            tickets[id] = nil
        }
    }

    private let network: StubNetwork
    /// The latest connection. An earlier one may look alive here long after a suspended app has lost it.
    private let latest = Locked<Socket?>(nil)
    /// Held while a connection is served, so that `lastID` is final before the next one is welcomed.
    private let turn = NSLock()
    private var lastID = 0
    /// The app's own `SEEDBED_UNMATCHED`.
    private var policy: Stubs.Unmatched?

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
            while let message = try? Message(from: reader), withAutoreleasePool({ handle(message, channel, requests) })
            {}
            let unfinished = requests.exchange(Requests())
            for socket in unfinished.sockets.values { socket.report(.drop, isFromApp: true) }
            for ticket in unfinished.tickets.values { ticket.abandon() }
        }
        latest.withLock { if $0 === channel.socket { $0 = nil } }
        network.peer.update { $0.connections -= 1 }
    }

    /// Returns whether the message is one that an app may send.
    private func handle(_ message: Message, _ channel: Channel, _ requests: Locked<Requests>) -> Bool {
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
            guard event.isEnd else { break }
            requests.withLock { $0.sockets[id] = nil }
            channel.send(.receipt(id: id))
        case .socketOpen(let id, let headers):
            requests.withLock { $0.sockets[id] }?.open(headers: headers) { event in
                if case .close = event { requests.withLock { $0.forget(socket: id) } }
                channel.send(.socketEvent(id: id, event, isFromApp: false))
            }
        case .socketEvent(let id, let event, let isFromApp):
            requests.withLock { $0.sockets[id] }?.report(event, isFromApp: isFromApp)
            if case .close = event { requests.withLock { $0.forget(socket: id) } }
        case .policy(let own):
            policy = own
        case .complaint(let text, let isMiss):
            let fails = isMiss && (policy ?? network.engine.policy) == .fail
            network.engine.note("The app says: " + printable(text), at: nil, isMiss: isMiss, isWarning: !fails)
        default:
            return false
        }
        return true
    }

    private func resolve(_ request: StubRequest, id: Int, _ channel: Channel, _ requests: Locked<Requests>) {
        let ticket = network.engine.resolve(request, under: policy) { outcome in
            requests.withLock { requests in
                requests.answered[id &- Engine.recentRequests] = nil
                requests.sockets[id] = outcome.socket
                guard outcome.ticket == nil else { return }
                requests.tickets[id] = nil
                requests.answered[id] = outcome.number
            }
            channel.send(.outcome(id: id, outcome))
            outcome.stream?.listen { channel.send(.event(id: id, $0)) }
        }
        requests.withLock { if $0.answered[id] == nil { $0.tickets[id] = ticket } }
    }
}
