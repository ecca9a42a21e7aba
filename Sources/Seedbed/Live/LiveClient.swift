#if HAS_ENGINE
import SeedbedCore
import SeedbedWire

/// Asks the engine in the test's process about each request.
package final class LiveClient: StubSource {
    private struct Pending {
        let request: StubRequest
        let completion: @Sendable (Outcome) -> Void
        var sendCount = 0
    }

    private struct State {
        /// Set once the test has welcomed a connection.
        var channel: Channel?
        var hasThread = false
        var lastID = 0
        var pending: [Int: Pending] = [:]
        var receipts: [Int: @Sendable () -> Void] = [:]
    }

    private let port: UInt16
    private let token: String
    private let name = UUID().uuidString
    private let state = Locked(State(hasThread: true))

    /// Starts to attach at once, so that the test can tell an app that makes no request from one that is not seeded.
    package init(port: UInt16, token: String) {
        self.port = port
        self.token = token
        startThread(named: "Seedbed.live", run)
    }

    package func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)? {
        state.withLock { state in
            state.lastID += 1
            state.pending[state.lastID] = Pending(
                request: request, completion: completion, sendCount: state.channel == nil ? 0 : 1)
            // Sent under the lock, so that the test sees the numbers in order.
            state.channel?.send(.request(id: state.lastID, request))
            if !state.hasThread { startThread(named: "Seedbed.live", run) }
            state.hasThread = true
            return LiveTicket(id: state.lastID, client: self)
        }
    }

    fileprivate func abandon(_ id: Int) {
        state.withLock { state in
            state.pending[id] = nil
            state.channel?.send(.abandon(id: id))
        }
    }

    fileprivate func report(_ id: Int, _ reply: ResponsePlan, done: @escaping @Sendable () -> Void) {
        let isSent = state.withLock { state in
            guard let channel = state.channel else { return false }
            state.receipts[id] = done
            channel.send(.report(id: id, reply))
            return true
        }
        if !isSent { done() }
    }

    /// Connects and reads, and connects again for as long as requests wait.
    @Sendable private func run() {
        var isNeeded = true
        while isNeeded {
            var refusal: String?
            do {
                try serveOneConnection()
            } catch {
                refusal = (error as? SeedbedError)?.message ?? "it dropped the connection, as it does for a stale token"
            }
            let (failed, receipts) = state.withLock { state in
                defer {
                    if refusal != nil { state.pending = [:] }
                    isNeeded = !state.pending.isEmpty
                    (state.channel, state.receipts, state.hasThread) = (nil, [:], isNeeded)
                }
                return (refusal == nil ? [:] : state.pending, state.receipts)
            }
            for done in receipts.values { done() }
            for (_, pending) in failed {
                let message =
                    "\(pending.request) failed: the test process does not answer at 127.0.0.1:\(port) "
                    + "(\(refusal ?? "")). If the test has ended, launch the app again."
                pending.completion(.failure(message, code: .cannotConnectToHost))
            }
        }
    }

    /// Throws if the handshake fails, and returns when an established connection is lost.
    private func serveOneConnection() throws {
        let channel = Channel(try Socket(connectingTo: port))
        defer { channel.socket.end() }
        let reader = ByteReader(channel.socket)
        channel.send(.hello(version: Message.version, token: token, client: name))
        reader.timeout = 10
        switch try Message(from: reader, limit: 4096) {
        case .welcome(let lastID): attach(channel, seenUpTo: lastID)
        case .refusal(let reason): throw SeedbedError(.socketFailed, reason)
        default: throw Socket.Closed()
        }
        reader.timeout = nil
        while let message = try? Message(from: reader) {
            switch message {
            case .outcome(let id, var outcome):
                if outcome.reply.ending == .network { outcome.ticket = LiveTicket(id: id, client: self) }
                withAutoreleasePool { state.withLock { $0.pending.removeValue(forKey: id) }?.completion(outcome) ?? () }
            case .receipt(let id): state.withLock { $0.receipts.removeValue(forKey: id) }?()
            default: return
            }
        }
    }

    /// Sends what the test has not seen. What it has seen may have advanced a sequence, so that fails, as it would
    /// on a real network.
    private func attach(_ channel: Channel, seenUpTo lastID: Int) {
        let lost = state.withLock { state in
            state.channel = channel
            var lost: [Pending] = []
            for (id, pending) in state.pending.sorted(by: { $0.key < $1.key }) {
                if id <= lastID || pending.sendCount > 1 {
                    state.pending[id] = nil
                    lost.append(pending)
                } else {
                    state.pending[id]?.sendCount += 1
                    channel.send(.request(id: id, pending.request))
                }
            }
            return lost
        }
        for pending in lost {
            let message =
                "\(pending.request) failed: the connection to the test process was lost before the answer came."
            pending.completion(.failure(message, code: .networkConnectionLost))
        }
    }
}

private final class LiveTicket: Ticket {
    private let id: Int
    private let client: LiveClient

    init(id: Int, client: LiveClient) {
        self.id = id
        self.client = client
    }

    func abandon() { client.abandon(id) }
    func report(_ reply: ResponsePlan, done: @escaping @Sendable () -> Void) { client.report(id, reply, done: done) }
}
#endif
