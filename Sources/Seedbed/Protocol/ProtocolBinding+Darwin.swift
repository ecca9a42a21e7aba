#if HAS_ENGINE && canImport(Darwin)
import SeedbedCore

extension ProtocolBinding {
    /// Nothing tells when a configuration's last session is gone, so a binding stays. It holds no descriptor.
    func whenUnused(_ action: @escaping @Sendable () -> Void) {}

    static func copy(of configuration: URLSessionConfiguration) -> URLSessionConfiguration {
        configuration.copy() as? URLSessionConfiguration ?? .default
    }
}
#endif
