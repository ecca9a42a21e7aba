#if HAS_ENGINE && !canImport(Darwin)
import SeedbedCore

// A session holds three descriptors until it is freed, and Foundation can crash when one that has made a real request
// is freed. So sessions are kept for good, and lent to one configuration at a time.
extension ForwardingSession {
    private static let idle = Locked<[ForwardingSession]>([])

    static func take(for configuration: URLSessionConfiguration) -> ForwardingSession {
        let found = idle.withLock { idle in
            idle.lastIndex { $0.suits(configuration) }.map { idle.remove(at: $0) }
        }
        let taken = found ?? ForwardingSession(configuration: bare(configuration))
        taken.cache?.lender.exchange(configuration.urlCache)
        return taken
    }

    func giveBack() {
        cache?.lender.exchange(nil)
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

    private var cache: BorrowedCache? { session.configuration.urlCache as? BorrowedCache }

    private func suits(_ other: URLSessionConfiguration) -> Bool {
        let own = session.configuration
        return own.protocolClasses?.map(ObjectIdentifier.init) == other.protocolClasses?.map(ObjectIdentifier.init)
            && own.httpMaximumConnectionsPerHost == other.httpMaximumConnectionsPerHost
            && own.requestCachePolicy == other.requestCachePolicy
    }

    /// A configuration with what `suits` compares, and none of the original's state.
    private static func bare(_ original: URLSessionConfiguration) -> URLSessionConfiguration {
        let bare = URLSessionConfiguration.ephemeral
        bare.protocolClasses = original.protocolClasses
        bare.httpMaximumConnectionsPerHost = original.httpMaximumConnectionsPerHost
        bare.requestCachePolicy = original.requestCachePolicy
        bare.httpCookieStorage = nil
        bare.urlCredentialStorage = nil
        bare.urlCache = BorrowedCache(memoryCapacity: 0, diskCapacity: 0, diskPath: nil)
        return bare
    }
}

/// Stands for the cache of whichever configuration has the session. It adds only a locked value to `URLCache`, and so
/// is as `Sendable` as that.
private final class BorrowedCache: URLCache, @unchecked Sendable {
    let lender = Locked<URLCache?>(nil)

    override func cachedResponse(for request: URLRequest) -> CachedURLResponse? {
        lender.value?.cachedResponse(for: request)
    }

    override func storeCachedResponse(_ response: CachedURLResponse, for request: URLRequest) {
        lender.value?.storeCachedResponse(response, for: request)
    }

    override func removeCachedResponse(for request: URLRequest) { lender.value?.removeCachedResponse(for: request) }
}
#endif
