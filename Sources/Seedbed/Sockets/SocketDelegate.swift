#if HAS_ENGINE
import SeedbedEngine

/// The delegate of an app's session, and what to pass to its methods.
struct SocketDelegate: Sendable {
    let session: URLSession
    let delegate: any URLSessionTaskDelegate
    /// The methods want a task of Foundation's. This one is never resumed, and is of no session that the app owns.
    let task: URLSessionWebSocketTask

    init?(of session: URLSession, request: URLRequest) {
        guard let delegate = session.delegate as? any URLSessionTaskDelegate else { return nil }
        self.session = session
        self.delegate = delegate
        task = URLSession.shared.webSocketTask(with: request)
    }

    var socketDelegate: (any URLSessionWebSocketDelegate)? { delegate as? any URLSessionWebSocketDelegate }
}
#endif
