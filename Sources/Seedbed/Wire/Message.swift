#if HAS_ENGINE
import SeedbedEngine

/// What an app and its test say to each other.
package enum Message: Sendable {
    /// Raise this with any change to `FrameHead` or to the types in it.
    package static let version = 5

    /// The app's first frame. `client` names the app's process across reconnections.
    case hello(version: Int, token: String, client: String)
    /// `lastID` is the last request that the test has from this client; later ones can safely be sent again.
    case welcome(lastID: Int)
    case refusal(String)
    case request(id: Int, StubRequest)
    case outcome(id: Int, Outcome)
    /// From the app, what it has got of an answer that takes time, or that it has given up. From the test, a push.
    case event(id: Int, ResponseEvent)
    /// The journal has the request's end.
    case receipt(id: Int)
    /// The app has got a WebSocket's 101, with these headers.
    case socketOpen(id: Int, [Header])
    /// From the app, what it or a real server did on a WebSocket. From the test, what the stub or the test did.
    case socketEvent(id: Int, SocketEvent, isFromApp: Bool)
    /// What only the app can see: that requests get past the stubs, which counts as a miss, or a mere warning.
    case complaint(String, isMiss: Bool)
    /// The app was launched with `SEEDBED_UNMATCHED`, which holds for its requests whatever the stubs say.
    case policy(Stubs.Unmatched)
}
#endif
