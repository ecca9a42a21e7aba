#if HAS_ENGINE
import SeedbedCore

/// What ties a `SeededURLProtocol` to one configuration and to the scope in which that was obtained.
///
/// A protocol is told nothing of its session, so each configuration gets a subclass of its own to look itself up by.
final class ProtocolBinding: @unchecked Sendable {
    private static let bindings = Locked<[ObjectIdentifier: ProtocolBinding]>([:])
    private static let unbound = ProtocolBinding(.default, cache: nil, router: nil)

    private let boundRouter: Router?
    /// The very object that the app got. It is read at the first request, so what the app set meanwhile counts.
    private let configuration: URLSessionConfiguration
    private let cache: URLCache?
    private let made = Locked<(settings: SessionSettings?, session: ForwardingSession?)>((nil, nil))

    private init(_ configuration: URLSessionConfiguration, cache: URLCache?, router: Router?) {
        self.configuration = configuration
        self.cache = cache
        boundRouter = router
    }

    static func bind(_ original: URLSessionConfiguration, to router: Router) -> URLSessionConfiguration {
        let configuration = original.copy() as? URLSessionConfiguration ?? original
        let binding = ProtocolBinding(configuration, cache: original.urlCache, router: router)
        let subclass: AnyClass = bindings.withLock { bindings in
            let subclass: AnyClass = Self.subclass(number: bindings.count, tag: Void.self)
            bindings[ObjectIdentifier(subclass)] = binding
            return subclass
        }
        configuration.protocolClasses = [subclass] + otherProtocols(of: original)
        // A cached response would hide a changed stub. Requests that go on to the network still use the cache.
        configuration.urlCache = nil
        return configuration
    }

    static func of(_ subclass: AnyClass) -> ProtocolBinding {
        bindings.withLock { $0[ObjectIdentifier(subclass)] } ?? unbound
    }

    var router: Router? { boundRouter ?? Config.launch.router }
    var credentialStorage: URLCredentialStorage? { configuration.urlCredentialStorage }

    var settings: SessionSettings {
        made.withLock { made in
            let settings = made.settings ?? SessionSettings(configuration)
            made.settings = settings
            return settings
        }
    }

    func send(_ hop: NetworkHop, cookies: CookieJar.Sent) {
        let session = made.withLock { made in
            if let session = made.session { return session }
            let real = configuration.copy() as? URLSessionConfiguration ?? .default
            real.protocolClasses = Self.otherProtocols(of: real)
            real.urlCache = real.urlCache ?? cache
            let session = ForwardingSession(configuration: real)
            made.session = session
            return session
        }
        session.send(hop, cookies: cookies)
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
