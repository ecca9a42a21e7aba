#if HAS_ENGINE
import SeedbedEngine

/// Whether the sessions of `Config` can switch to a demo, and which demo they are switched to.
package enum DemoSwitch {
    private struct State {
        var isPrepared = false
        var hasHandedOutRealSession = false
        var backend: Backend?
    }

    private static let state = Locked(State())
    static let endReason = "its demo has ended."

    static var isPrepared: Bool { state.withLock { $0.isPrepared } }
    static var backend: Backend? { state.withLock { $0.backend } }

    package static func prepare() {
        state.withLock { $0.isPrepared = true }
        SharedSession.stub(isAlwaysStubbed: false)
        Interception.beginIfAsked()
    }

    /// Prepares for an app that did not. If it asked to intercept, the sessions that it has made since are real.
    package static func prepareLate() {
        if Interception.isPostponed { noteRealSession() }
        prepare()
    }

    /// Notes that the app has got a session which no demo can reach.
    static func noteRealSession() { state.withLock { $0.hasHandedOutRealSession = true } }

    package static func route(to world: DemoWorld?) throws {
        try state.withLock { state in
            guard world == nil || !state.hasHandedOutRealSession else {
                throw SeedbedError.invalid(
                    "The demo cannot start: Config has handed out a real session, which it cannot switch. Call "
                        + "Demo.prepare() at launch, before anything uses Config.")
            }
            state.backend = world?.backend
        }
    }
}
#endif
