#if HAS_ENGINE
import SeedbedEngine

/// Where the real sessions of two platforms differ, and a stubbed request follows its own platform's.
package struct SessionHabits: Sendable, Equatable {
    /// Whether `Authorization` stays behind at a redirect within one origin too.
    let dropsAuthorizationOnEveryRedirect: Bool
    /// Whether a request's own `Cookie` header takes the place of the stored cookies.
    let explicitCookieReplacesStored: Bool
    /// How much of a `text/plain` body is held back to guess its true type.
    let sniffedLength: Int

    package static let apple = SessionHabits(
        dropsAuthorizationOnEveryRedirect: true, explicitCookieReplacesStored: true, sniffedLength: 512)
    package static let linux = SessionHabits(
        dropsAuthorizationOnEveryRedirect: false, explicitCookieReplacesStored: false, sniffedLength: 0)

    #if canImport(Darwin) || AS_APPLE
    package static let current: SessionHabits = .apple
    #else
    package static let current: SessionHabits = .linux
    #endif

    /// Adds `X-Content-Type-Options: nosniff` to a timed response whose stub states no content type.
    ///
    /// Such a response goes out as `text/plain`. Apple's sessions hold back the start of that to guess its real type,
    /// which would make the first chunks late.
    func addingNoSniffHeader(_ head: Reply) -> Reply {
        guard sniffedLength > 0, head.takesTime, head.mediaType == MediaType.text,
            head.headers.value("Content-Type") == nil, head.headers.value("X-Content-Type-Options") == nil
        else { return head }
        var changed = head
        changed.headers.append(Header("X-Content-Type-Options", "nosniff"))
        return changed
    }

    func sniffs(_ head: Reply) -> Bool {
        sniffedLength > 0 && MediaType.essence(head.contentType) == "text/plain"
            && head.headers.value("X-Content-Type-Options")?.equalsIgnoringCase("nosniff") != true
    }
}
#endif
