#if HAS_ENGINE && !canImport(Darwin)
import SeedbedEngine

// A session keeps a copy of its configuration, and with it `connectionProxyDictionary`, which Foundation on Linux
// never reads. An object in there therefore lives exactly as long as the configuration, its copies and their sessions.
extension ProtocolBinding {
    private static let markKey = "Seedbed.binding"
    /// The bindings that still hold their own reference to their mark.
    private static let watched = Locked<[ProtocolBinding]>([])

    /// Runs `action` once any scope has ended, and the app has let go of the configuration and its sessions.
    func whenUnused(_ action: @escaping @Sendable () -> Void) {
        state.withLock { state in
            var dictionary = state.configuration.connectionProxyDictionary ?? [:]
            dictionary[Self.markKey] = Mark(action, isLeftToSessions: false)
            state.configuration.connectionProxyDictionary = dictionary
        }
        // Looking at two old bindings for each new one keeps the list short.
        let oldest = Self.watched.withLock { watched in
            defer { watched.removeFirst(min(2, watched.count)) }
            return Array(watched.prefix(2))
        }
        let kept = oldest.filter { !$0.dropMarkIfAbandoned() }
        Self.watched.withLock { $0 += kept + [self] }
    }

    static func session(with configuration: URLSessionConfiguration, whenGone action: @escaping @Sendable () -> Void)
        -> URLSession
    {
        configuration.connectionProxyDictionary = [markKey: Mark(action, isLeftToSessions: true)]
        return URLSession(configuration: configuration)
    }

    /// A copy that does not count as the app's.
    static func copy(of configuration: URLSessionConfiguration) -> URLSessionConfiguration {
        let copy = configuration.copy() as? URLSessionConfiguration ?? .default
        copy.connectionProxyDictionary?[markKey] = nil
        return copy
    }

    /// If the app has removed the mark itself, its sessions cannot be followed, and the binding stays.
    private func dropMarkIfAbandoned() -> Bool {
        guard boundRouter?.home?.isOpen != true else { return false }
        return state.withLock { state in
            guard isKnownUniquelyReferenced(&state.configuration) else { return false }
            let mark = state.configuration.connectionProxyDictionary?.removeValue(forKey: Self.markKey) as? Mark
            mark?.isLeftToSessions.exchange(true)
            return true
        }
    }
}
#endif
