#if HAS_ENGINE
/// What a file says and its reader could not honour. A request that it was meant for is told of it.
package struct SkippedStub: Sendable {
    private let matcher: Matcher
    private let priority: Int
    /// Its place and the cause, as a clause.
    package let warning: String

    /// - Parameter pattern: As much of its request as was understood.
    package init(_ pattern: RequestPattern, priority: Int, warning: String) throws {
        matcher = Matcher(pattern, url: try pattern.compiled())
        (self.priority, self.warning) = (priority, warning)
    }

    func isForRoute(of request: ParsedRequest) -> Bool { matcher.matchesRoute(of: request) }

    func mayOutrank(_ stub: Stub, for request: ParsedRequest) -> Bool {
        (stub.isFallback || priority < stub.priority ?? .min) && matcher.matches(request)
    }
}
#endif
