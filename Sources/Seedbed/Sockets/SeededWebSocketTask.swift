#if HAS_ENGINE
import SeedbedEngine

/// A WebSocket of a seeded session.
///
/// It is `Sendable` because `queue` alone touches its variables. What the app reads at once is in `visible`.
final class SeededWebSocketTask: URLSessionWebSocketTaskProtocol, @unchecked Sendable {
    private enum Phase {
        case idle
        case connecting(SocketOpening)
        case open(any SocketTransport)
        /// The server has ended it, and the app has yet to receive the messages from before.
        case draining(SocketEnding)
        case over(any Error)
    }

    private struct Visible {
        var state = URLSessionTask.State.suspended
        var closeCode = URLSessionWebSocketTask.CloseCode.invalid
        var closeReason: Data?
        var maximumMessageSize = 1 << 20
        var response: URLResponse?
        var real: (any URLSessionWebSocketTaskProtocol)?
    }

    private let request: URLRequest
    private let backend: Backend
    private let fallback: Fallback
    private let callbacks: SocketCallbacks
    private let queue = DispatchQueue(label: "Seedbed.socket")
    private let visible = Locked(Visible())
    private var phase = Phase.idle
    /// The messages that have come, and the app's calls of `receive`. They are paired in order.
    private var messages = Queue<SocketMessage>()
    private var receivers = Queue<(Result<URLSessionWebSocketTask.Message, any Error>) -> Void>()
    /// The calls that wait for the handshake.
    private var waiting: [() -> Void] = []

    init(_ request: URLRequest, backend: Backend, fallback: Fallback) {
        self.request = request
        self.backend = backend
        self.fallback = fallback
        callbacks = SocketCallbacks(request, backend: backend, fallback: fallback)
    }

    // MARK: The app's calls

    var state: URLSessionTask.State { visible.value.state }
    var closeCode: URLSessionWebSocketTask.CloseCode { visible.value.closeCode }
    var closeReason: Data? { visible.value.closeReason }
    var response: URLResponse? { visible.value.response ?? visible.value.real?.response }

    var maximumMessageSize: Int {
        get { visible.value.maximumMessageSize }
        set {
            visible.withLock {
                $0.maximumMessageSize = newValue
                $0.real?.maximumMessageSize = newValue
            }
        }
    }

    func resume() {
        visible.withLock { if $0.state == .suspended { $0.state = .running } }
        // The handshake meets the stubs before this returns, so that it is in the journal even if the test ends at once.
        queue.sync {
            guard case .idle = phase else { return }
            let opening = SocketOpening(request, backend: backend, settings: fallback.settings, queue: queue)
            phase = .connecting(opening)
            opening.start(then: proceed)
        }
    }

    func send(_ message: URLSessionWebSocketTask.Message, completionHandler: @escaping @Sendable ((any Error)?) -> Void)
    {
        let done = callbacks.wrapping(completionHandler)
        queue.async { self.whenOpen(failing: done) { $0.send(message, done: done) } }
    }

    func sendPing(pongReceiveHandler: @escaping @Sendable ((any Error)?) -> Void) {
        let done = callbacks.wrapping(pongReceiveHandler)
        queue.async { self.whenOpen(failing: done) { $0.ping(done: done) } }
    }

    func receive(completionHandler: @escaping @Sendable (Result<URLSessionWebSocketTask.Message, any Error>) -> Void) {
        let receiver = callbacks.wrapping(completionHandler)
        queue.async {
            self.receivers.append(receiver)
            self.deliver()
        }
    }

    func cancel() { cancel(with: .invalid, reason: nil) }

    func cancel(with code: URLSessionWebSocketTask.CloseCode, reason: Data?) {
        visible.withLock { if $0.state != .completed { $0.state = .canceling } }
        let error = URLError(code: NSURLErrorCancelled, url: request.url, message: "cancelled")
        queue.async { self.leave(SocketEnding(error: error, code: code, reason: reason)) }
    }

    // MARK: On the queue

    private func proceed(after handshake: SocketOpening.Result) {
        switch handshake {
        case .accepted(let link, let headers, let response):
            visible.withLock { $0.response = response }
            link.open(headers: headers, deliver: handle)
            callbacks.didOpen(protocol: headers.value(Header.subprotocol))
            enter(.open(StubbedSocket(link: link)))
        case .network(let request, let outcome):
            UpstreamRequest.markingAsResolved(request) { forward(fallback.realSocket(for: $0), outcome: outcome) }
        case .failed(let error, let response):
            visible.withLock { $0.response = response }
            end(SocketEnding(error: error))
        }
    }

    private func forward(_ task: any URLSessionWebSocketTaskProtocol, outcome: Outcome) {
        visible.withLock {
            task.maximumMessageSize = $0.maximumMessageSize
            $0.real = task
        }
        callbacks.leaveDelegateToRealTask()
        let real = RealSocket(task, outcome: outcome, queue: queue, deliver: handle) { self.drain($0) }
        real.start()
        enter(.open(real))
    }

    /// Handles what the server's side does, from any thread.
    @Sendable private func handle(_ event: SocketEvent) {
        queue.async { [self] in
            guard case .open = phase else { return }
            switch event {
            case .message(let message):
                messages.append(message)
                deliver()
            case .close(let code, let reason):
                drain(SocketEnding(serverClosed: code, reason: reason))
            }
        }
    }

    private func whenOpen(
        failing done: @escaping ((any Error)?) -> Void, _ call: @escaping (any SocketTransport) -> Void
    ) {
        switch phase {
        case .idle, .connecting: waiting.append { [unowned self] in whenOpen(failing: done, call) }
        case .open(let transport): call(transport)
        case .draining(let ending): done(ending.error)
        case .over(let error): done(error)
        }
    }

    private func enter(_ next: Phase) {
        phase = next
        let calls = waiting
        waiting = []
        for call in calls { call() }
        deliver()
    }

    private func deliver() {
        while !receivers.isEmpty, let message = messages.popFirst() {
            guard message.data.count <= maximumMessageSize else {
                return leave(SocketEnding(error: POSIXError(.EMSGSIZE), code: .messageTooBig))
            }
            receivers.popFirst()?(.success(message.text.map { .string($0) } ?? .data(message.data)))
        }
        if case .draining(let ending) = phase, messages.isEmpty { end(ending) }
        while case .over(let error) = phase, let receiver = receivers.popFirst() { receiver(.failure(error)) }
    }

    /// Ends the task once the app has received what came before.
    private func drain(_ ending: SocketEnding) {
        if case .open = phase { enter(.draining(ending)) }
    }

    /// Ends the task from the app's side.
    private func leave(_ ending: SocketEnding) {
        switch phase {
        case .idle:
            end(SocketEnding(error: ending.error))
        case .connecting(let opening):
            opening.cancel()
            end(SocketEnding(error: ending.error))
        case .open(let transport):
            transport.close(with: ending.code, reason: ending.reason)
            end(ending)
        case .draining:
            end(ending)
        case .over:
            break
        }
    }

    private func end(_ ending: SocketEnding) {
        visible.withLock {
            $0.state = .completed
            $0.closeCode = ending.code
            $0.closeReason = ending.reason
        }
        callbacks.didEnd(ending)
        messages = Queue()
        enter(.over(ending.error))
    }
}
#endif
