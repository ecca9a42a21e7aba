#if HAS_ENGINE && canImport(Darwin)
import SeedbedCore

extension AppCache {
    /// The cache for the configuration of a stubbed session.
    var forSession: URLCache { storage }
}
#endif
