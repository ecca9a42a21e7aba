#if HAS_ENGINE
/// The ways to describe a request, which ``Stub`` and ``RequestPattern`` share.
///
/// A URL is absolute, or starts with `/` for any host. It may hold `{name}`, `*` and `**`. Conditions add up.
///
/// ```swift
/// Stub.get("/posts/{id}").matching(header: "Authorization").json(post)
/// ```
public protocol RequestBuilder: Sendable {
    /// Starts from `pattern`.
    init(_ pattern: RequestPattern)
    /// The requests described so far.
    var pattern: RequestPattern { get set }
}
#endif
