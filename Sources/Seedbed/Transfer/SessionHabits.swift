#if HAS_ENGINE
import SeedbedEngine

/// Where the real sessions of two platforms differ, and a stubbed request follows its own platform's.
package struct SessionHabits: Sendable {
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

    // A test on one platform sets this to try the habits of the other.
    #if canImport(Darwin) || AS_APPLE
    @TaskLocal package static var current: SessionHabits = .apple
    #else
    @TaskLocal package static var current: SessionHabits = .linux
    #endif

    /// The head as the app gets it. Chunks whose type nobody stated are `text/plain`, and must still come on time.
    func sparingFromSniffing(_ head: Reply) -> Reply {
        guard sniffedLength > 0, head.takesTime, head.mediaType == MediaType.text,
            head.headers.value("Content-Type") == nil, head.headers.value("X-Content-Type-Options") == nil
        else { return head }
        var spared = head
        spared.headers.append(Header("X-Content-Type-Options", "nosniff"))
        return spared
    }

    func sniffs(_ head: Reply) -> Bool {
        sniffedLength > 0 && MediaType.essence(head.contentType) == "text/plain"
            && head.headers.value("X-Content-Type-Options")?.equalsIgnoringCase("nosniff") != true
    }
}
#endif
