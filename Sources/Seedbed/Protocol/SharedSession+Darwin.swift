#if HAS_ENGINE && canImport(Darwin)
extension SharedSession {
    /// The shared session asks the registered protocols, the latest first.
    static func addProtocol() { _ = URLProtocol.registerClass(SharedSessionProtocol.self) }

    /// It is the protocol that decides on a cached response here, and Seedbed's uses none of the shared cache.
    static func bypassCache() {}
}
#endif
