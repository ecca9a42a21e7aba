#if HAS_ENGINE
import SeedbedEngine

/// Lets stubs answer `URLSession.shared`. That takes no swizzling, so every app under test and every demo has it.
enum SharedSession {
    private static let hasProtocol = Locked(false)

    /// - Parameter isAlwaysStubbed: False if the session only waits for a demo, and is real until then.
    static func stub(isAlwaysStubbed: Bool) {
        hasProtocol.withLock { hasProtocol in
            if !hasProtocol { addProtocol() }
            if isAlwaysStubbed { bypassCache() }
            hasProtocol = true
        }
    }
}

/// The protocol of `URLSession.shared`, which is tied to no test.
final class SharedSessionProtocol: SeededURLProtocol {}
#endif
