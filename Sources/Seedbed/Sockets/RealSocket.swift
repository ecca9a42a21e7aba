#if HAS_ENGINE
import SeedbedEngine

/// A socket that went on to the network. It passes the app's calls to the real task, and tells the journal.
///
/// It is `Sendable` because the task's queue alone touches its variables.
final class RealSocket: SocketTransport, @unchecked Sendable {
    private let task: any URLSessionWebSocketTaskProtocol
    private let outcome: Outcome
    private let queue: DispatchQueue
    private let deliver: @Sendable (SocketEvent) -> Void
    private let onEnd: @Sendable (SocketEnding) -> Void
    /// What the app has sent while the handshake may still fail. It is `nil` once the socket is known to be open.
    private var unconfirmed: [SocketMessage]? = []

    init(
        _ task: any URLSessionWebSocketTaskProtocol, outcome: Outcome, queue: DispatchQueue,
        deliver: @escaping @Sendable (SocketEvent) -> Void, onEnd: @escaping @Sendable (SocketEnding) -> Void
    ) {
        self.task = task
        self.outcome = outcome
        self.queue = queue
        self.deliver = deliver
        self.onEnd = onEnd
    }

    func start() {
        task.resume()
        readNext()
    }

    func send(_ message: URLSessionWebSocketTask.Message, done: @escaping @Sendable ((any Error)?) -> Void) {
        if unconfirmed == nil {
            outcome.socket?.report(.message(SocketMessage(message)), isFromApp: true)
        } else {
            unconfirmed?.append(SocketMessage(message))
        }
        task.send(message, completionHandler: confirming(done))
    }

    func ping(done: @escaping @Sendable ((any Error)?) -> Void) { task.sendPing(pongReceiveHandler: confirming(done)) }

    func close(with code: URLSessionWebSocketTask.CloseCode, reason: Data?) {
        if answer?.status == 101 { noteOpen() }
        outcome.socket?.report(SocketEvent(closing: code, reason: reason), isFromApp: true)
        if code == .invalid { task.cancel() } else { task.cancel(with: code, reason: reason) }
    }

    /// Reads ahead of the app, so that the journal has each message's true time.
    private func readNext() {
        task.receive { [self] result in
            queue.async { [self] in
                switch result {
                case .success(let received):
                    let event = SocketEvent.message(SocketMessage(received))
                    noteOpen()
                    outcome.socket?.report(event, isFromApp: false)
                    deliver(event)
                    readNext()
                case .failure(let error):
                    end(with: error)
                }
            }
        }
    }

    private func end(with error: any Error) {
        let ending = SocketEnding(error: error, code: task.closeCode, reason: task.closeReason)
        if answer?.status == 101 { noteOpen() }
        if unconfirmed == nil {
            let event = ending.code == .invalid ? .drop : SocketEvent(closing: ending.code, reason: ending.reason)
            outcome.socket?.report(event, isFromApp: false)
        } else {
            if let answer { outcome.ticket?.report(.head(answer)) }
            outcome.ticket?.report(.end(answer == nil ? error : nil))
        }
        // Behind the messages that `deliver` has queued.
        queue.async { self.onEnd(ending) }
    }

    private func confirming(_ done: @escaping @Sendable ((any Error)?) -> Void) -> @Sendable ((any Error)?) -> Void {
        { [self] error in
            queue.async { [self] in
                if error == nil { noteOpen() }
                done(error)
            }
        }
    }

    /// Only a session's delegate is told that a task has opened, so the first call that succeeds counts as the opening.
    private func noteOpen() {
        guard let sent = unconfirmed else { return }
        unconfirmed = nil
        outcome.socket?.open(headers: answer?.headers ?? []) { [weak self] event in self?.interfere(event) }
        for message in sent { outcome.socket?.report(.message(message), isFromApp: true) }
    }

    /// The test may send on a real socket too, and ends it when it ends itself.
    private func interfere(_ event: SocketEvent) {
        deliver(event)
        if case .close = event { queue.async { self.task.cancel() } }
    }

    private var answer: Reply? {
        guard let response = task.response as? HTTPURLResponse else { return nil }
        let headers = response.allHeaderFields.map { Header("\($0.key)", "\($0.value)") }
        return Reply(status: response.statusCode, headers: headers.sorted { $0.name < $1.name })
    }
}

extension Fallback {
    func realSocket(for request: URLRequest) -> any URLSessionWebSocketTaskProtocol {
        // Called as a `URLSessionProtocol`, a concrete session that Config made would stub the socket again.
        guard let concrete = session as? URLSession else { return session.webSocketTask(with: request) }
        return concrete.webSocketTask(with: request) as URLSessionWebSocketTask
    }
}
#endif
