#if HAS_ENGINE
import SeedbedEngine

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
        /// The streams that the test pushes into.
        var streams: [Int: Delivery] = [:]
        /// What waits for the journal to have a request's end.
        var receipts: [Int: (done: @Sendable () -> Void, limit: Alarm)] = [:]
        /// What waits for the test's welcome.
        var complaints: [Message] = []
    }

    /// How long an answer waits for the journal, so that a test's process that is paused does not hold up the app.
    private static let receiptSeconds = 5.0

    private let port: UInt16
    private let token: String
    /// The value of `SEEDBED_UNMATCHED`.
    private let policy: Stubs.Unmatched?
    private let name = UUID().uuidString
    private let state = Locked(State())

    /// Attaches before it returns, so that the test can tell an app that makes no request from one that is not seeded,
    /// however soon the app ends. If that fails, the first request tries again and gives the reason.
    package init(port: UInt16, token: String, policy: Stubs.Unmatched?) {
        self.port = port
        self.token = token
        self.policy = policy
        guard (try? connect()) != nil else { return }
        state.withLock { $0.hasThread = true }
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

    /// Shows the test a message, since nobody reads the standard error of an app under a UI test.
    package func complain(_ message: String, isMiss: Bool) {
        let complaint = Message.complaint(message, isMiss: isMiss)
        state.withLock { state in
            if let channel = state.channel { channel.send(complaint) } else { state.complaints.append(complaint) }
        }
    }

    func report(_ event: ResponseEvent, of id: Int, done: (@Sendable () -> Void)?) {
        let awaitsReceipt = state.withLock { state in
            state.channel?.send(.event(id: id, event))
            guard event.isEnd else { return false }
            state.pending[id] = nil
            state.streams[id] = nil
            guard let done, state.channel != nil else { return false }
            state.receipts[id] = (done, Alarm(at: .now() + Self.receiptSeconds) { self.endWaitForReceipt(id) })
            return true
        }
        if !awaitsReceipt { done?() }
    }

    private func endWaitForReceipt(_ id: Int) { state.withLock { $0.receipts.removeValue(forKey: id) }?.done() }

    private func complete(with given: Outcome, id: Int, sockets: LiveSocket.Table) {
        let pending = state.withLock { state in
            let pending = state.pending.removeValue(forKey: id)
            if pending != nil { state.streams[id] = given.stream }
            return pending
        }
        var outcome = given
        if outcome.takesTime { outcome.ticket = LiveTicket(id: id, client: self) }
        if pending?.request.isSocket == true, outcome.alteration != nil || outcome.reply?.status == 101 {
            outcome.socket = LiveSocket(id: id, in: sockets)
        }
        pending?.completion(outcome)
    }

    /// Reads the connection, and connects again for as long as requests wait.
    @Sendable private func run() {
        var isNeeded = true
        while isNeeded {
            var refusal: String?
            do {
                serve(try state.withLock { $0.channel } ?? connect())
            } catch {
                refusal = (error as? SeedbedError)?.message ?? "it dropped the connection, as it does for a stale token"
            }
            let last = state.withLock { state in
                let last = state
                let waiting = refusal == nil ? state.pending : [:]
                state = State(hasThread: !waiting.isEmpty, lastID: state.lastID, pending: waiting)
                isNeeded = state.hasThread
                return last
            }
            for receipt in last.receipts.values { receipt.done() }
            for stream in last.streams.values { stream.send(.end(URLError(.networkConnectionLost))) }
            for pending in last.pending.values where refusal != nil {
                let message =
                    "\(pending.request) failed: the test process does not answer at 127.0.0.1:\(port) "
                    + "(\(refusal ?? "")). If that test has ended, launch the app from one that is running."
                pending.completion(.failure(message, code: .cannotConnectToHost))
            }
        }
    }

    /// Returns once the test has sent its welcome. It sends nothing more until it is asked.
    private func connect() throws -> Channel {
        let channel = Channel(try Socket(connectingTo: port))
        let reader = ByteReader(channel.socket)
        channel.send(.hello(version: Message.version, token: token, client: name))
        reader.timeout = 10
        switch try Message(from: reader, limit: 4096) {
        case .welcome(let lastID): attach(channel, seenUpTo: lastID)
        case .refusal(let reason): throw SeedbedError(.socketFailed, reason)
        default: throw Socket.Closed()
        }
        return channel
    }

    /// Returns when the connection is lost.
    private func serve(_ channel: Channel) {
        defer { channel.socket.end() }
        let reader = ByteReader(channel.socket)
        let sockets = LiveSocket.Table(channel)
        defer { sockets.dropAll() }
        while let message = try? Message(from: reader) {
            switch message {
            case .outcome(let id, let outcome):
                withAutoreleasePool { complete(with: outcome, id: id, sockets: sockets) }
            case .event(let id, let event): withAutoreleasePool { state.withLock { $0.streams[id] }?.send(event) ?? () }
            case .receipt(let id): endWaitForReceipt(id)
            case .socketEvent(let id, let event, _): sockets.deliver(event, to: id)
            default: return
            }
        }
    }

    /// Sends what the test has not seen. What it has seen may have advanced a sequence, so that fails, as it would
    /// on a real network.
    private func attach(_ channel: Channel, seenUpTo lastID: Int) {
        let lost = state.withLock { state in
            state.channel = channel
            if let policy { channel.send(.policy(policy)) }
            for complaint in state.complaints { channel.send(complaint) }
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

/// Reports a request's events to the test's process.
private final class LiveTicket: Ticket {
    private let id: Int
    private let client: LiveClient

    init(id: Int, client: LiveClient) {
        self.id = id
        self.client = client
    }

    func report(_ event: ResponseEvent, done: (@Sendable () -> Void)?) { client.report(event, of: id, done: done) }
}
#endif
