#if HAS_ENGINE
import SeedbedCore

/// Pairs the messages that have come with the app's calls of `receive`, in order.
struct SocketInbox {
    typealias Receiver = @Sendable (Result<URLSessionWebSocketTask.Message, any Error>) -> Void

    private var messages = Queue<SocketMessage>()
    private var receivers = Queue<Receiver>()

    var hasMessages: Bool { !messages.isEmpty }

    mutating func add(_ message: SocketMessage) { messages.append(message) }
    mutating func add(_ receiver: @escaping Receiver) { receivers.append(receiver) }

    /// The next message, if a receiver waits for it. The receiver stays first in line.
    var due: SocketMessage? { receivers.isEmpty ? nil : messages[0] }

    mutating func deliverDue() {
        guard let message = messages.popFirst() else { return }
        receivers.popFirst()?(.success(message.text.map { .string($0) } ?? .data(message.data)))
    }

    mutating func discardMessages() { messages = Queue() }

    /// Gives each receiver `error`.
    mutating func fail(with error: any Error) {
        while let receiver = receivers.popFirst() { receiver(.failure(error)) }
    }
}

extension SocketMessage {
    init(_ message: URLSessionWebSocketTask.Message) {
        if case .string(let text) = message {
            self = .text(text)
        } else if case .data(let data) = message {
            self = .data(data)
        } else {
            self = .data(Data())
        }
    }
}
#endif
