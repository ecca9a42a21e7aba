#if HAS_ENGINE && canImport(Darwin)
import SeedbedEngine

extension ProtocolBinding {
    /// Nothing tells when a configuration's last session is gone, so a binding stays. It holds no descriptor.
    func whenUnused(_ action: @escaping @Sendable () -> Void) {}

    static func session(with configuration: URLSessionConfiguration, whenGone action: @escaping @Sendable () -> Void)
        -> URLSession
    {
        let (session, mark) = (URLSession(configuration: configuration), Mark(action, isLeftToSessions: true))
        // An associated object lives as long as its owner. Any address of its own serves as its key.
        objc_setAssociatedObject(session, Unmanaged.passUnretained(mark).toOpaque(), mark, .OBJC_ASSOCIATION_RETAIN)
        return session
    }

    static func copy(of configuration: URLSessionConfiguration) -> URLSessionConfiguration {
        configuration.copy() as? URLSessionConfiguration ?? .default
    }
}
#endif
