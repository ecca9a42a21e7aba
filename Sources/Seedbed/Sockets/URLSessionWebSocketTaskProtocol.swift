import SeedbedEngine

/// The calls of `URLSessionWebSocketTask`, which conforms, so that a stubbed socket can stand in for it.
///
/// ```swift
/// let task = Config.urlSession.webSocketTask(with: url)
/// task.resume()
/// try await task.send(.string("hello"))
/// let answer = try await task.receive()
/// task.cancel(with: .normalClosure, reason: nil)
/// ```
///
/// For a `URLSessionWebSocketDelegate`, pass your session to `Config.urlSession(fallback:)`. The delegate is told when
/// a stubbed socket opens, closes and completes. The task that its methods get is a stand-in, so do not compare it with
/// yours.
///
/// ### What a stubbed task's calls fail with
///
/// - The handshake gets a status, a redirect included: `URLError.badServerResponse`; `response` has the status;
///   `closeCode` is `invalid`.
/// - The server closes: `POSIXError.ENOTCONN`; `closeCode` is the server's.
/// - The connection drops: `POSIXError.ECONNRESET`; `closeCode` is `invalid`.
/// - A message is over `maximumMessageSize`: `POSIXError.EMSGSIZE`; `closeCode` is `messageTooBig`.
/// - The app cancels: `URLError.cancelled`; `closeCode` is the app's.
///
/// Messages from before a close or a drop are received first. A ping is answered at once. The errors follow public
/// reports of Apple's platforms, and have not been compared on one. On Linux, `closeCode` is `unsupportedData` for a
/// code that Foundation has no name for, such as 4000.
///
/// ### Sockets with no stub
///
/// A socket that no stub matches follows `unmatched`. One that goes to the network is the fallback session's task, and
/// its messages are journalled in both directions. Foundation on Linux has no WebSockets, so there it fails with
/// `unsupportedURL` unless the fallback is a session of your own.
///
/// Foundation's own task cannot be stubbed, even with `Config.sessionConfiguration(_:)`. If a stub matches it, or
/// `unmatched` is `fail`, it fails and so does the test, with a message that says so; otherwise only its handshake is
/// journalled, as cancelled. That check has not been run on Apple's platforms, and on Linux Foundation fails the task
/// before it. Hold the session as an `any URLSessionProtocol`, and its sockets are stubbed.
public protocol URLSessionWebSocketTaskProtocol: URLSessionDataTaskProtocol {
    /// Sends a message once the socket is open.
    func send(_ message: URLSessionWebSocketTask.Message, completionHandler: @escaping @Sendable ((any Error)?) -> Void)

    /// Gives the next message, or the error that ended the socket.
    func receive(completionHandler: @escaping @Sendable (Result<URLSessionWebSocketTask.Message, any Error>) -> Void)

    /// Sends a ping, and calls the handler when the pong has come.
    func sendPing(pongReceiveHandler: @escaping @Sendable ((any Error)?) -> Void)

    /// Closes the socket with a code.
    func cancel(with closeCode: URLSessionWebSocketTask.CloseCode, reason: Data?)

    /// The code that the socket was closed with, or `invalid` if it has not been.
    var closeCode: URLSessionWebSocketTask.CloseCode { get }
    /// The reason that the socket was closed with.
    var closeReason: Data? { get }
    /// The size in bytes past which receiving a message fails. It is 1 MiB at first.
    var maximumMessageSize: Int { get set }
    /// The server's answer to the handshake, once it has come.
    var response: URLResponse? { get }
    /// Whether the task has started, and whether it has ended.
    var state: URLSessionTask.State { get }
}

// Disfavored, so that an app's calls on a concrete task still go to Foundation's own methods.
extension URLSessionWebSocketTaskProtocol {
    /// Sends a message once the socket is open.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func send(_ message: URLSessionWebSocketTask.Message) async throws {
        try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
            send(message) { continuation.resume(with: $0.map(Result.failure) ?? .success(())) }
        }
    }

    /// The next message. As with Foundation's task, it is `cancel()` that ends the wait, not a Swift task's cancellation.
    @_disfavoredOverload
    @_alwaysEmitIntoClient
    public func receive() async throws -> URLSessionWebSocketTask.Message {
        try await withCheckedThrowingContinuation { continuation in receive { continuation.resume(with: $0) } }
    }
}

extension URLSessionWebSocketTask: URLSessionWebSocketTaskProtocol {}
