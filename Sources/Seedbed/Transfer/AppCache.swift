#if HAS_ENGINE
import SeedbedEngine

/// A `URLCache` that the app made itself. It stands before the stubs as it would before a server, by RFC 9111.
///
/// A stub's answer is kept in memory alone, and answers only in its own scope or launch. So it reaches neither another
/// test nor a real launch.
struct AppCache: Sendable {
    /// Those that a cache may keep without being told so (RFC 9110, section 15.1), but for a part of a body.
    private static let keptStatuses: Set = [200, 203, 204, 300, 301, 308, 404, 405, 410, 414, 501]
    /// A request with one of these manages its own copy.
    private static let bypassingHeaders = ["Range", "If-None-Match", "If-Modified-Since"]
    private static let ephemeralCapacity = URLSessionConfiguration.ephemeral.urlCache?.memoryCapacity

    /// The keys of an entry's `userInfo`, for a stub's answer.
    private enum Key {
        static let mark = "Seedbed.mark"
        static let date = "Seedbed.date"
        static let variant = "Seedbed.variant"
    }

    let storage: URLCache

    /// Gives `nil` for the shared cache, and for the one that an ephemeral configuration comes with.
    init?(of configuration: URLSessionConfiguration) {
        guard let cache = configuration.urlCache, cache !== URLCache.shared else { return nil }
        // Nothing but its size tells the cache of an ephemeral configuration from one that has taken its place.
        let isBuiltIn =
            cache.diskCapacity == 0 && cache.memoryCapacity == Self.ephemeralCapacity
            && configuration.httpCookieStorage !== HTTPCookieStorage.shared
        if isBuiltIn { return nil }
        storage = cache
    }

    /// What the cache has for a request, if the request's policy takes it.
    func answer(to request: OutgoingRequest, from backend: Backend) -> (HTTPURLResponse, Data)? {
        let sent = request.sent
        let takesStale = [.returnCacheDataElseLoad, .returnCacheDataDontLoad].contains(sent.cachePolicy)
        guard takesStale || sent.cachePolicy == .useProtocolCachePolicy, sent.method == "GET",
            Self.bypassingHeaders.allSatisfy({ sent.header($0) == nil }),
            let entry = storage.cachedResponse(for: request.written), let response = entry.response as? HTTPURLResponse,
            // Foundation on Linux files an entry under its URL without the query.
            response.url?.query == request.written.url?.query
        else { return nil }
        if let mark = entry.userInfo?[Key.mark] as? String {
            guard Self.marks(of: backend).contains(mark),
                entry.userInfo?[Key.variant] as? [String] == Self.variant(of: sent, for: response)
            else { return nil }
        }
        let isUsable = takesStale || Self.isFresh(response, stored: entry.userInfo?[Key.date] as? Date, for: sent)
        return isUsable ? (response, entry.data) : nil
    }

    /// Keeps a stub's whole answer, or drops the entry that the request has outdated (RFC 9111, sections 3 and 4.4).
    func update(with answer: Received, to request: OutgoingRequest, from backend: Backend) {
        guard let response = answer.response as? HTTPURLResponse, let url = request.written.url else { return }
        let sent = request.sent
        guard sent.method == "GET" else {
            if !["HEAD", "OPTIONS", "TRACE"].contains(sent.method), response.statusCode < 400 {
                storage.removeCachedResponse(for: URLRequest(url: url))
            }
            return
        }
        guard Self.keptStatuses.contains(response.statusCode), response.value(forHTTPHeaderField: "Vary") != "*",
            !CacheControl(response.value(forHTTPHeaderField: "Cache-Control")).has("no-store"),
            !CacheControl(sent.header("Cache-Control")).has("no-store")
        else { return }
        let info: [AnyHashable: Any] = [
            Key.mark: backend.responses.mark.uuidString, Key.date: Date(),
            Key.variant: Self.variant(of: sent, for: response),
        ]
        storage.storeCachedResponse(
            CachedURLResponse(
                response: response, data: answer.body, userInfo: info, storagePolicy: .allowedInMemoryOnly),
            for: request.written)
    }

    /// The marks of a backend and of the scopes around it.
    private static func marks(of backend: Backend) -> [String] {
        let outer = backend.scope.map { sequence(first: $0, next: \.parent).compactMap(\.backend) } ?? []
        return ([backend] + outer).map(\.responses.mark.uuidString)
    }

    /// The request's values of the headers that the response varies by.
    private static func variant(of request: StubRequest, for response: HTTPURLResponse) -> [String] {
        response.value(forHTTPHeaderField: "Vary")?.pieces(",").map { request.header($0.trimmed) ?? "" } ?? []
    }

    /// RFC 9111, section 4.2. Where no lifetime is stated, a stub is asked again, and any other entry answers.
    ///
    /// - Parameter stored: When a stub gave it. That goes before its `Date`, which may be a recording's.
    private static func isFresh(_ response: HTTPURLResponse, stored: Date?, for request: StubRequest) -> Bool {
        func date(_ name: String) -> Date? { response.value(forHTTPHeaderField: name).flatMap(HTTPDate.formatter.date) }
        let given = CacheControl(response.value(forHTTPHeaderField: "Cache-Control"))
        let asked = CacheControl(request.header("Cache-Control"))
        let received = stored ?? date("Date") ?? Date()
        guard !given.has("no-cache"), !asked.has("no-cache") else { return false }
        let isUnlimited = stored == nil && response.value(forHTTPHeaderField: "Expires") == nil
        let stated = given.maxAge ?? date("Expires")?.timeIntervalSince(date("Date") ?? received)
        let lifetime = stated ?? (isUnlimited ? .infinity : 0)
        let ageOnArrival = response.value(forHTTPHeaderField: "Age").flatMap { Double($0) } ?? 0
        return ageOnArrival + max(0, -received.timeIntervalSinceNow) < min(lifetime, asked.maxAge ?? .infinity)
    }
}

/// The directives of a `Cache-Control` header.
private struct CacheControl {
    private let directives: [(before: String, after: String?)]

    init(_ header: String?) { directives = header?.lowercased().pieces(",").map { $0.trimmed.cut(at: "=") } ?? [] }

    func has(_ name: String) -> Bool { directives.contains { $0.before == name } }

    var maxAge: Double? { directives.first { $0.before == "max-age" }?.after.flatMap { Double($0) } }
}
#endif
