#if HAS_ENGINE
import SeedbedEngine

/// Where the calls of an open task go: to a stub, or to a real task. They come on the task's queue.
protocol SocketTransport: Sendable {
    func send(_ message: URLSessionWebSocketTask.Message, done: @escaping @Sendable ((any Error)?) -> Void)
    func ping(done: @escaping @Sendable ((any Error)?) -> Void)
    func close(with code: URLSessionWebSocketTask.CloseCode, reason: Data?)
}

struct StubbedSocket: SocketTransport {
    let link: any SocketLink

    func send(_ message: URLSessionWebSocketTask.Message, done: @escaping @Sendable ((any Error)?) -> Void) {
        let message = SocketMessage(message)
        guard message.data.count <= Limits.bytes else {
            return done(Limits.exceeded("the message", size: message.data.count, limit: Limits.bytes))
        }
        link.report(.message(message), isFromApp: true)
        done(nil)
    }

    func ping(done: @escaping @Sendable ((any Error)?) -> Void) { done(nil) }

    func close(with code: URLSessionWebSocketTask.CloseCode, reason: Data?) {
        link.report(SocketEvent(closing: code, reason: reason), isFromApp: true)
    }
}

/// Why a task is over, as the app sees it.
struct SocketEnding: Sendable {
    /// What each call gets from then on.
    let error: any Error
    /// `invalid` unless there was a close frame.
    var code = URLSessionWebSocketTask.CloseCode.invalid
    var reason: Data?
}

extension SocketEnding {
    /// The errors are those that Apple's platforms are reported to give.
    init(serverClosed code: Int, reason: String) {
        guard code != CloseCode.dropped else {
            self.init(error: POSIXError(.ECONNRESET))
            return
        }
        // On Linux the codes are an enumeration without an app's own, and Foundation gives this one in their place.
        let known = URLSessionWebSocketTask.CloseCode(rawValue: code) ?? .unsupportedData
        self.init(error: POSIXError(.ENOTCONN), code: known, reason: reason.isEmpty ? nil : Data(reason.utf8))
    }
}

extension SocketEvent {
    init(closing code: URLSessionWebSocketTask.CloseCode, reason: Data?) {
        self = .close(code: code == .invalid ? CloseCode.none : code.rawValue, reason: String(lossy: reason ?? Data()))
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
