#if HAS_ENGINE
import SeedbedEngine

/// What ties a `SeededURLProtocol` to one configuration and to the scope in which that was obtained.
///
/// A protocol is told nothing of its session, so each configuration gets a subclass of its own to look itself up by.
final class ProtocolBinding: Sendable {
    struct State {
        /// The very object that the app got. It is read at the first request, so what the app set meanwhile counts.
        var configuration: URLSessionConfiguration
        var settings: SessionSettings?
        var client: UpstreamClient?
    }

    private struct Registry {
        var bindings: [ObjectIdentifier: ProtocolBinding] = [:]
        /// Classes that no session uses any more, oldest first.
        var unused: [AnyClass] = []
    }

    /// The runtime never frees a class, so unused ones are reused, but only once more than this many are waiting. The
    /// delay protects an app that has copied one into a configuration of its own.
    private static let unusedClassesBeforeReuse = 256
    private static let registry = Locked(Registry())
    private static let unbound = ProtocolBinding(.default, cache: nil, router: nil)

    private static let ended = ProtocolBinding(
        .ephemeral, cache: nil, router: Router(only: Backend { _ in DemoSwitch.endReason }))

    let state: Locked<State>
    let boundRouter: Router?
    private let cache: URLCache?

    private init(_ configuration: URLSessionConfiguration, cache: URLCache?, router: Router?) {
        state = Locked(State(configuration: configuration))
        self.cache = cache
        boundRouter = router
    }

    static func bind(_ original: URLSessionConfiguration, to router: Router) -> URLSessionConfiguration {
        let (binding, release) = register(original, for: router)
        if router.home != nil || router.isStandalone || router.isIntercepted { binding.whenUnused(release) }
        return binding.state.value.configuration
    }

    /// Makes a session for `router`. When the session is freed, so are its binding and the router's engine.
    static func session(to router: Router) -> URLSession {
        let (binding, release) = register(.ephemeral, for: router)
        return session(with: copy(of: binding.state.value.configuration), whenGone: release)
    }

    /// Makes a binding, and a closure that releases it. Call the closure once no session uses the binding.
    private static func register(_ original: URLSessionConfiguration, for router: Router) -> (
        ProtocolBinding, @Sendable () -> Void
    ) {
        let configuration = original.copy() as? URLSessionConfiguration ?? original
        let binding = ProtocolBinding(configuration, cache: original.urlCache, router: router)
        let subclass: AnyClass = registry.withLock { registry in
            let subclass: AnyClass =
                registry.unused.count > unusedClassesBeforeReuse
                ? registry.unused.removeFirst() : Self.subclass(number: registry.bindings.count, tag: Void.self)
            registry.bindings[ObjectIdentifier(subclass)] = binding
            return subclass
        }
        configuration.protocolClasses = [subclass] + otherProtocols(of: original)
        // Only a cache that the app made itself may answer in place of a stub. Requests that go on to the network still
        // use any other, and a session that only waits for a demo keeps it.
        if router.isAlwaysStubbed {
            configuration.urlCache = router.isStandalone ? nil : AppCache(of: original)?.forSession
        }
        let replacement = router.isStandalone ? ended : nil
        let release: @Sendable () -> Void = {
            // The old binding is freed outside the lock, as it may hold the last reference to another session.
            _ = registry.withLock { registry in
                registry.unused.append(subclass)
                return replacement.flatMap { registry.bindings.updateValue($0, forKey: ObjectIdentifier(subclass)) }
            }
        }
        return (binding, release)
    }

    static func of(_ subclass: AnyClass) -> ProtocolBinding {
        registry.withLock { $0.bindings[ObjectIdentifier(subclass)] } ?? unbound
    }

    var router: Router? { boundRouter ?? Launch.current.router }
    var credentialStorage: URLCredentialStorage? { state.withLock { $0.configuration.urlCredentialStorage } }

    var settings: SessionSettings {
        state.withLock { state in
            if let settings = state.settings { return settings }
            let settings = SessionSettings(state.configuration)
            state.settings = settings
            return settings
        }
    }

    /// Sends the configuration's requests to the real network.
    var client: UpstreamClient {
        state.withLock { state in
            if let client = state.client { return client }
            let real = Self.copy(of: state.configuration)
            real.protocolClasses = Self.otherProtocols(of: real)
            real.urlCache = real.urlCache ?? cache
            let client = UpstreamClient(configuration: real)
            state.client = client
            return client
        }
    }

    private static func otherProtocols(of configuration: URLSessionConfiguration) -> [AnyClass] {
        (configuration.protocolClasses ?? []).filter { !($0 is SeededURLProtocol.Type) }
    }

    /// A distinct class for each number, whose generic argument spells the number in binary.
    private static func subclass<Tag>(number: Int, tag: Tag.Type) -> AnyClass {
        if number == 0 { return BoundProtocol<Tag>.self }
        return number & 1 == 0
            ? subclass(number: number >> 1, tag: Zero<Tag>.self) : subclass(number: number >> 1, tag: One<Tag>.self)
    }
}

private enum Zero<Rest> {}
private enum One<Rest> {}
private final class BoundProtocol<Tag>: SeededURLProtocol {}
#endif
