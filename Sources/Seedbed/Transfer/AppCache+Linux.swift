#if HAS_ENGINE && !canImport(Darwin)
import SeedbedEngine

extension AppCache {
    /// The cache for the configuration of a stubbed session.
    var forSession: URLCache { storage is SessionCache ? storage : SessionCache(storage) }
}

/// Passes the app's calls on to its cache, and answers Foundation's own look-up at once.
///
/// Foundation on Linux makes a task's protocol when that look-up returns. `URLCache` returns on another queue, where
/// the protocol would not see the scope of the task that made the request.
///
/// It adds only a constant to `URLCache`, and so is as `Sendable` as that.
private final class SessionCache: URLCache, @unchecked Sendable {
    private let target: URLCache

    init(_ target: URLCache) {
        self.target = target
        super.init(memoryCapacity: 0, diskCapacity: 0, diskPath: nil)
    }

    override func getCachedResponse(
        for dataTask: URLSessionDataTask, completionHandler: @escaping @Sendable (CachedURLResponse?) -> Void
    ) {
        completionHandler(dataTask.currentRequest.flatMap { target.cachedResponse(for: $0) })
    }

    override func cachedResponse(for request: URLRequest) -> CachedURLResponse? { target.cachedResponse(for: request) }

    override func storeCachedResponse(_ response: CachedURLResponse, for request: URLRequest) {
        target.storeCachedResponse(response, for: request)
    }

    override func removeCachedResponse(for request: URLRequest) { target.removeCachedResponse(for: request) }
    override func removeCachedResponses(since date: Date) { target.removeCachedResponses(since: date) }
    override func removeAllCachedResponses() { target.removeAllCachedResponses() }

    override var currentMemoryUsage: Int { target.currentMemoryUsage }
    override var currentDiskUsage: Int { target.currentDiskUsage }

    override var memoryCapacity: Int {
        get { target.memoryCapacity }
        set { target.memoryCapacity = newValue }
    }

    override var diskCapacity: Int {
        get { target.diskCapacity }
        set { target.diskCapacity = newValue }
    }
}
#endif
