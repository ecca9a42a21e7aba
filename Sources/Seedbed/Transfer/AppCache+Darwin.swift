#if HAS_ENGINE && canImport(Darwin)
import SeedbedEngine

extension AppCache {
    /// The cache for the configuration of a stubbed session.
    var forSession: URLCache { storage }
}
#endif
