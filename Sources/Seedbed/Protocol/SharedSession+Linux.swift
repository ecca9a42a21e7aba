#if HAS_ENGINE && !canImport(Darwin)
// `registerClass` comes too late once any session exists. But `configuration` is no copy here: a session consults it
// for each task.
extension SharedSession {
    static func addProtocol() {
        let configuration = URLSession.shared.configuration
        configuration.protocolClasses = [SharedSessionProtocol.self] + (configuration.protocolClasses ?? [])
    }

    /// With a cache, Foundation makes the protocol on another thread, where the caller's scope is lost.
    static func bypassCache() { URLSession.shared.configuration.urlCache = nil }
}
#endif
