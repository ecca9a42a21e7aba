#if HAS_ENGINE && canImport(Darwin)
import SeedbedEngine

extension ProtocolBinding {
    /// Nothing tells when a configuration's last session is gone, so a binding stays. It holds no descriptor.
    func whenUnused(_ action: @escaping @Sendable () -> Void) {}

    static func session(with configuration: URLSessionConfiguration, whenGone action: @escaping @Sendable () -> Void)
        -> URLSession
    {
        let session = URLSession(configuration: configuration)
        let lifetime = SessionLifetime(isArmed: true, onEnd: action)
        // An associated object lives as long as its owner. Any address of its own serves as its key.
        let key = Unmanaged.passUnretained(lifetime).toOpaque()
        objc_setAssociatedObject(session, key, lifetime, .OBJC_ASSOCIATION_RETAIN)
        return session
    }

    static func copy(of configuration: URLSessionConfiguration) -> URLSessionConfiguration {
        configuration.copy() as? URLSessionConfiguration ?? .default
    }
}
#endif
