#if HAS_ENGINE && !canImport(Darwin)
import SeedbedEngine

// A session holds three descriptors until it is freed, and Foundation can crash when one that has made a real request
// is freed. So sessions are kept for good, and lent to one configuration at a time.
extension ForwardingSession {
    private static let idle = Locked<[ForwardingSession]>([])

    static func acquire(for configuration: URLSessionConfiguration) -> ForwardingSession {
        let found = idle.withLock { idle in
            idle.lastIndex { $0.canServe(configuration) }.map { idle.remove(at: $0) }
        }
        let acquired = found ?? ForwardingSession(configuration: bare(configuration))
        acquired.cache?.target.exchange(configuration.urlCache)
        return acquired
    }

    func release() {
        cache?.target.exchange(nil)
        Self.idle.withLock { $0.append(self) }
    }

    /// The session has no cookie storage, so this does what it would do with the configuration's.
    func prepare(_ upstream: UpstreamRequest, for configuration: URLSessionConfiguration) {
        guard configuration.httpCookieAcceptPolicy != .never, let storage = configuration.httpCookieStorage else {
            return
        }
        upstream.responseHook.exchange { response in
            guard let url = response.url, let joined = response.value(forHTTPHeaderField: "Set-Cookie") else { return }
            for line in Header.splitCookies(joined) {
                let cookies = HTTPCookie.cookies(withResponseHeaderFields: ["Set-Cookie": line], for: url)
                storage.setCookies(cookies, for: url, mainDocumentURL: nil)
            }
        }
    }

    private var cache: ForwardingCache? { session.configuration.urlCache as? ForwardingCache }

    private func canServe(_ other: URLSessionConfiguration) -> Bool {
        let own = session.configuration
        return own.protocolClasses?.map(ObjectIdentifier.init) == other.protocolClasses?.map(ObjectIdentifier.init)
            && own.httpMaximumConnectionsPerHost == other.httpMaximumConnectionsPerHost
            && own.requestCachePolicy == other.requestCachePolicy
    }

    /// A configuration with what `canServe` compares, and none of the original's state.
    private static func bare(_ original: URLSessionConfiguration) -> URLSessionConfiguration {
        let bare = URLSessionConfiguration.ephemeral
        bare.protocolClasses = original.protocolClasses
        bare.httpMaximumConnectionsPerHost = original.httpMaximumConnectionsPerHost
        bare.requestCachePolicy = original.requestCachePolicy
        bare.httpCookieStorage = nil
        bare.urlCredentialStorage = nil
        bare.urlCache = ForwardingCache(memoryCapacity: 0, diskCapacity: 0, diskPath: nil)
        return bare
    }
}

/// Stands for the cache of whichever configuration has the session. It adds only a locked value to `URLCache`, and so
/// is as `Sendable` as that.
private final class ForwardingCache: URLCache, @unchecked Sendable {
    let target = Locked<URLCache?>(nil)

    override func cachedResponse(for request: URLRequest) -> CachedURLResponse? {
        target.value?.cachedResponse(for: request)
    }

    override func storeCachedResponse(_ response: CachedURLResponse, for request: URLRequest) {
        target.value?.storeCachedResponse(response, for: request)
    }

    override func removeCachedResponse(for request: URLRequest) { target.value?.removeCachedResponse(for: request) }
}
#endif
