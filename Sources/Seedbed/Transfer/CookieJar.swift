#if HAS_ENGINE
import SeedbedEngine

/// The cookies that stubs set during one launch or scope, by RFC 6265.
///
/// They go into the session's own storage without their expiry, since Foundation writes a cookie that has one to
/// disk. The jar keeps the expiry, and takes the cookies out again when it passes or the scope ends.
final class CookieJar: Sendable {
    /// Which of the app's cookie storages the jar's cookies go into.
    enum Sharing {
        case all
        /// Parallel tests would see one another's cookies in `HTTPCookieStorage.shared`.
        case allButShared
        /// No storage gets the jar's cookies, and no storage's own cookies are sent.
        case none
    }

    private struct Stored {
        let cookie: HTTPCookie
        let storage: HTTPCookieStorage
        let expiry: Date?
        /// When a cookie of this name, domain and path was first set.
        let created: Date
    }

    /// `nil` once closed.
    private let stored = Locked<[Stored]?>([])
    private let sharing: Sharing
    private let parent: CookieJar?

    /// Whether a stub or a journal may look at a request's cookies.
    private let isWatched: Bool

    init(isWatched: Bool = true, sharing: Sharing = .all, parent: CookieJar? = nil) {
        self.isWatched = isWatched
        self.sharing = sharing
        self.parent = parent
    }

    /// Whether nothing here depends on a request's cookies.
    var isIdle: Bool { !isWatched && stored.withLock { $0?.isEmpty ?? true } }

    func store(_ header: String, from url: URL, in storage: HTTPCookieStorage) {
        let now = Date()
        guard storage.cookieAcceptPolicy != .never, let parsed = SetCookie(header, now: now),
            let host = url.host?.lowercased(),
            parsed.domain.map({ host == $0 || $0.contains(".") && host.hasSuffix("." + $0) }) ?? true
        else { return }
        let path = NormalURL(url.absoluteString)?.path ?? "/"
        var properties: [HTTPCookiePropertyKey: Any] = [
            .name: parsed.name, .value: parsed.value, .path: parsed.path ?? folder(of: path), .discard: "TRUE",
            .domain: parsed.domain.map { "." + $0 } ?? host,
        ]
        if parsed.isSecure { properties[.secure] = "TRUE" }
        if parsed.isHTTPOnly { properties[HTTPCookiePropertyKey(rawValue: "HttpOnly")] = "TRUE" }
        guard let cookie = HTTPCookie(properties: properties) else { return }
        stored.withLock { stored in
            guard stored != nil else { return }
            let index = stored?.firstIndex { $0.storage === storage && $0.cookie.identity == cookie.identity }
            let replaced = index.flatMap { stored?.remove(at: $0) }
            if let expiry = parsed.expiry, expiry <= now {
                if !isPrivate(storage) {
                    storage.cookies?.filter { $0.identity == cookie.identity }.forEach(storage.deleteCookie)
                }
            } else {
                let created = replaced?.created ?? max(now, (stored?.map(\.created).max() ?? .distantPast) + 1e-6)
                stored?.append(Stored(cookie: cookie, storage: storage, expiry: parsed.expiry, created: created))
                if !isPrivate(storage) { storage.setCookie(cookie) }
            }
        }
    }

    /// The cookies for a request, by the length of their paths and then by age, or `nil` if there are none.
    ///
    /// `hasPrivateOnes` tells whether some are in no storage, and must be added for a real session to send them.
    func cookies(for url: URL, in storage: HTTPCookieStorage) -> (cookies: [HTTPCookie], hasPrivateOnes: Bool)? {
        let own = entries(in: storage)
        let kept = own.filter(\.isPrivate).map(\.entry.cookie)
        let all = sharing == .none ? kept : kept + (storage.cookies ?? [])
        guard !all.isEmpty, let host = url.host?.lowercased() else { return nil }
        let path = NormalURL(url.absoluteString)?.path ?? "/"
        let isSecure = url.scheme?.lowercased() == "https"
        var seen: Set<[String]> = []
        let applying = all.filter {
            $0.applies(host: host, path: path, isSecure: isSecure) && seen.insert($0.identity).inserted
        }
        let ages = Dictionary(own.map { ($0.entry.cookie.identity, $0.entry.created) }, uniquingKeysWith: min)
        func rank(_ cookie: HTTPCookie) -> (Int, Date, String) {
            (-cookie.path.count, ages[cookie.identity] ?? cookie.created, cookie.name)
        }
        return applying.isEmpty ? nil : (applying.sorted { rank($0) < rank($1) }, !kept.isEmpty && sharing != .none)
    }

    func close() {
        for entry in stored.exchange(nil) ?? [] { withdraw(entry) }
    }

    private func isPrivate(_ storage: HTTPCookieStorage) -> Bool {
        sharing == .none || sharing == .allButShared && storage === HTTPCookieStorage.shared
    }

    /// Drops what has expired, and returns what this jar and those of outer scopes have for `storage`.
    private func entries(in storage: HTTPCookieStorage) -> [(entry: Stored, isPrivate: Bool)] {
        let own: [(entry: Stored, isPrivate: Bool)] = stored.withLock { stored in
            guard let entries = stored, !entries.isEmpty else { return [] }
            let now = Date()
            stored = entries.filter { $0.expiry ?? .distantFuture > now }
            for entry in entries where entry.expiry ?? .distantFuture <= now { withdraw(entry) }
            return stored?.filter { $0.storage === storage }.map { ($0, isPrivate(storage)) } ?? []
        }
        return parent.map { own + $0.entries(in: storage) } ?? own
    }

    /// A cookie that something else has since replaced stays.
    private func withdraw(_ entry: Stored) {
        guard !isPrivate(entry.storage) else { return }
        for cookie in entry.storage.cookies ?? []
        where cookie.identity == entry.cookie.identity && cookie.value == entry.cookie.value {
            entry.storage.deleteCookie(cookie)
        }
    }
}

extension HTTPCookie {
    fileprivate var identity: [String] { [name, domain, path] }
    var pair: String { "\(name)=\(value)" }

    /// Foundation notes the time under a key that has no constant.
    fileprivate var created: Date {
        Date(timeIntervalSinceReferenceDate: properties?[HTTPCookiePropertyKey(rawValue: "Created")] as? Double ?? 0)
    }

    /// RFC 6265, section 5.4. Foundation on Linux looks at the domain alone.
    fileprivate func applies(host: String, path requested: String, isSecure isOverTLS: Bool) -> Bool {
        let matchesDomain = domain.hasPrefix(".") ? ("." + host).hasSuffix(domain) : host == domain
        let matchesPath = requested == path || requested.hasPrefix(path.hasSuffix("/") ? path : path + "/")
        return matchesDomain && matchesPath && (isOverTLS || !isSecure) && expiresDate.map { $0 > Date() } ?? true
    }
}
#endif
