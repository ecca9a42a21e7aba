#if HAS_ENGINE
import SeedbedEngine

extension ProtocolBinding {
    /// Whether a protocol of the app's own, such as another library's mock, would take the request before Foundation.
    func hasOwnProtocol(for request: URLRequest) -> Bool {
        let classes = state.withLock { $0.configuration.protocolClasses } ?? []
        return classes.prefix { !Self.isFoundations($0) }.contains {
            !($0 is SeededURLProtocol.Type) && ($0 as? URLProtocol.Type)?.canInit(with: request) == true
        }
    }

    private static func isFoundations(_ protocolClass: AnyClass) -> Bool {
        ["FoundationNetworking.", "_NS", "NS"].contains(where: String(reflecting: protocolClass).hasPrefix)
    }
}
#endif
