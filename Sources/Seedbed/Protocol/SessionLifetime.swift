#if HAS_ENGINE
import SeedbedEngine

/// Finds out when a session is freed, which Foundation does not announce.
///
/// One of these is attached to a session or to its configuration, so it is freed with the last session that has it.
final class SessionLifetime: Sendable {
    /// Whether `onEnd` runs when this is freed. It is false while the binding still holds a reference of its own.
    let isArmed: Locked<Bool>
    private let onEnd: @Sendable () -> Void

    init(isArmed: Bool, onEnd: @escaping @Sendable () -> Void) {
        self.isArmed = Locked(isArmed)
        self.onEnd = onEnd
    }

    deinit {
        if isArmed.value { onEnd() }
    }
}
#endif
