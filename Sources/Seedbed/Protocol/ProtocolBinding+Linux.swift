#if HAS_ENGINE && !canImport(Darwin)
import SeedbedEngine

// A session keeps a copy of its configuration, and with it `connectionProxyDictionary`, which Foundation on Linux
// never reads. An object in there therefore lives exactly as long as the configuration, its copies and their sessions.
extension ProtocolBinding {
    private static let lifetimeKey = "Seedbed.binding"
    /// The bindings that still hold their own reference to their `SessionLifetime`.
    private static let watched = Locked<[ProtocolBinding]>([])

    /// Runs `action` once any scope has ended, and the app has let go of the configuration and its sessions.
    func whenUnused(_ action: @escaping @Sendable () -> Void) {
        state.withLock { state in
            var dictionary = state.configuration.connectionProxyDictionary ?? [:]
            dictionary[Self.lifetimeKey] = SessionLifetime(isArmed: false, onEnd: action)
            state.configuration.connectionProxyDictionary = dictionary
        }
        // Looking at two old bindings for each new one keeps the list short.
        let oldest = Self.watched.withLock { watched in
            defer { watched.removeFirst(min(2, watched.count)) }
            return Array(watched.prefix(2))
        }
        let kept = oldest.filter { !$0.handOverLifetimeIfAbandoned() }
        Self.watched.withLock { $0 += kept + [self] }
    }

    static func session(with configuration: URLSessionConfiguration, whenGone action: @escaping @Sendable () -> Void)
        -> URLSession
    {
        configuration.connectionProxyDictionary = [lifetimeKey: SessionLifetime(isArmed: true, onEnd: action)]
        return URLSession(configuration: configuration)
    }

    /// A copy for Seedbed's own use, which does not keep the binding alive.
    static func copy(of configuration: URLSessionConfiguration) -> URLSessionConfiguration {
        let copy = configuration.copy() as? URLSessionConfiguration ?? .default
        copy.connectionProxyDictionary?[lifetimeKey] = nil
        return copy
    }

    /// Once the scope has ended and the app has let go of the configuration, this leaves the `SessionLifetime` to the
    /// sessions alone, and returns true. If the app has removed it from the dictionary, the binding is never released.
    private func handOverLifetimeIfAbandoned() -> Bool {
        guard boundRouter?.home?.isOpen != true else { return false }
        return state.withLock { state in
            guard isKnownUniquelyReferenced(&state.configuration) else { return false }
            let lifetime = state.configuration.connectionProxyDictionary?.removeValue(forKey: Self.lifetimeKey)
            (lifetime as? SessionLifetime)?.isArmed.exchange(true)
            return true
        }
    }
}
#endif
