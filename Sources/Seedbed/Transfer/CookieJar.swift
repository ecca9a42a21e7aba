#if HAS_ENGINE
import SeedbedCore

/// The cookies that stubs set during one launch or scope, by RFC 6265.
///
/// They go into the session's own storage without their expiry, since Foundation writes a cookie that has one to
/// disk. The jar keeps the expiry, and takes the cookies out again when it passes or the scope ends.
final class CookieJar: Sendable {
    /// The cookies of one request.
    struct Sent: Sendable {
        /// The value of the `Cookie` header.
        var header: String?
        /// The part of it that the app wrote itself.
        var explicit: String?
        var isFromJar = false
        /// Whether some are in no storage, so that a real session would not send them.
        var hasPrivateOnes = false
    }

    private struct Stored {
        let cookie: HTTPCookie
        let storage: HTTPCookieStorage
        let expiry: Date?
    }

    /// `nil` once closed.
    private let stored = Locked<[Stored]?>([])
    /// Whether cookies for `HTTPCookieStorage.shared` stay in the jar, as parallel tests would see them there.
    private let avoidsSharedStorage: Bool
    private let parent: CookieJar?

    /// Whether a stub or a journal may look at a request's cookies.
    private let isWatched: Bool

    init(isWatched: Bool = true, avoidsSharedStorage: Bool = false, parent: CookieJar? = nil) {
        self.isWatched = isWatched
        self.avoidsSharedStorage = avoidsSharedStorage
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
            stored?.removeAll { $0.storage === storage && $0.cookie.identity == cookie.identity }
            if let expiry = parsed.expiry, expiry <= now {
                if !isPrivate(storage) {
                    storage.cookies?.filter { $0.identity == cookie.identity }.forEach(storage.deleteCookie)
                }
            } else {
                stored?.append(Stored(cookie: cookie, storage: storage, expiry: parsed.expiry))
                if !isPrivate(storage) { storage.setCookie(cookie) }
            }
        }
    }

    /// - Parameter given: The request's own `Cookie` header, to which Foundation may have added from `storage`.
    func cookies(for url: URL, in storage: HTTPCookieStorage, given: String?) -> Sent {
        let kept = privateCookies(for: storage)
        let shared = storage.cookies ?? []
        guard !kept.isEmpty || !shared.isEmpty, let host = url.host?.lowercased() else {
            return Sent(header: given, explicit: given)
        }
        let path = NormalURL(url.absoluteString)?.path ?? "/"
        let isSecure = url.scheme?.lowercased() == "https"
        var seen: Set<[String]> = []
        let applying = (kept + shared).filter {
            $0.applies(host: host, path: path, isSecure: isSecure) && seen.insert($0.identity).inserted
        }
        .sorted { ($1.path.count, $0.name) < ($0.path.count, $1.name) }
        let known = Set(shared.map(\.pair))
        let explicit = given?.pieces(";").map(\.trimmed).filter { !known.contains($0) } ?? []
        let names = Set(explicit.map { $0.cut(at: "=").before })
        let pairs = explicit + applying.filter { !names.contains($0.name) }.map(\.pair)
        return Sent(
            header: pairs.isEmpty ? nil : pairs.joined(separator: "; "),
            explicit: explicit.isEmpty ? nil : explicit.joined(separator: "; "), isFromJar: true,
            hasPrivateOnes: !kept.isEmpty)
    }

    func close() {
        for entry in stored.exchange(nil) ?? [] { withdraw(entry) }
    }

    private func isPrivate(_ storage: HTTPCookieStorage) -> Bool {
        avoidsSharedStorage && storage === HTTPCookieStorage.shared
    }

    /// Drops what has expired, and returns the cookies that are in no storage.
    private func privateCookies(for storage: HTTPCookieStorage) -> [HTTPCookie] {
        let own: [HTTPCookie] = stored.withLock { stored in
            guard let entries = stored, !entries.isEmpty else { return [] }
            let now = Date()
            stored = entries.filter { $0.expiry ?? .distantFuture > now }
            for entry in entries where entry.expiry ?? .distantFuture <= now { withdraw(entry) }
            return isPrivate(storage) ? stored?.filter { $0.storage === storage }.map(\.cookie) ?? [] : []
        }
        return parent.map { own + $0.privateCookies(for: storage) } ?? own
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
    fileprivate var pair: String { "\(name)=\(value)" }

    /// RFC 6265, section 5.4. Foundation on Linux looks at the domain alone.
    fileprivate func applies(host: String, path requested: String, isSecure isOverTLS: Bool) -> Bool {
        let matchesDomain = domain.hasPrefix(".") ? ("." + host).hasSuffix(domain) : host == domain
        let matchesPath = requested == path || requested.hasPrefix(path.hasSuffix("/") ? path : path + "/")
        return matchesDomain && matchesPath && (isOverTLS || !isSecure) && expiresDate.map { $0 > Date() } ?? true
    }
}
#endif
