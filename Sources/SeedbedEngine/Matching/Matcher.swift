#if HAS_ENGINE
/// A request pattern that is ready to be matched.
package struct Matcher: Sendable {
    package let url: URLPattern
    /// Whether the pattern asks nothing of the headers and the body.
    let isUnconditional: Bool
    /// Whether a request may have query items that the URL does not name.
    let takesAnyQuery: Bool
    /// Whether the scheme, host and port are left out of the comparison, as a server without an origin does.
    package let ignoresOrigin: Bool
    package let pattern: RequestPattern

    package init(_ pattern: RequestPattern, url: URLPattern, ignoresOrigin: Bool = false) {
        self.pattern = pattern
        self.url = url
        isUnconditional = pattern.conditions.isEmpty
        takesAnyQuery = pattern.conditions.takesAnyQuery
        self.ignoresOrigin = ignoresOrigin
    }

    var admittedItems: Set<String> { pattern.collectionItems ?? pattern.conditions.queryItems }

    /// Whether the request matches. A GraphQL batch does if the pattern names one of its operations.
    package func matches(_ request: ParsedRequest) -> Bool {
        matchesAllButBody(of: request) && matchesBodyOrOperation(of: request)
    }

    func matchesBodyOrOperation(of request: ParsedRequest) -> Bool {
        matchesBody(of: request) || pattern.conditions.isPerOperation && request.batch.contains(where: matchesBody)
    }

    /// Whether the origin, the route and the headers match.
    package func matchesAllButBody(of request: ParsedRequest) -> Bool {
        matchesOrigin(of: request) && matchesRoute(of: request) && matchesHeaders(of: request)
    }

    /// Why the body cannot be read, if the conditions need it.
    package func bodyProblem(in request: ParsedRequest) -> String? {
        isUnconditional || pattern.conditions.bodyCount == 0 ? nil : request.bodyProblem
    }

    /// The request with the parameters that this pattern names.
    package func capturing(_ request: StubRequest) -> StubRequest {
        var copy = request
        copy.pathParameters.merge(url.parameters(in: ParsedRequest(request))) { $1 }
        return copy
    }

    package func matchesOrigin(of request: ParsedRequest) -> Bool {
        ignoresOrigin || url.matches(origin: request.url.origin)
    }

    func matchesMethod(of request: ParsedRequest) -> Bool {
        guard let method = pattern.method else { return true }
        return method == request.request.method
    }

    /// Whether the method, path and query match, on any origin.
    package func matchesRoute(of request: ParsedRequest) -> Bool {
        guard matchesMethod(of: request), url.matchesPath(of: request) else { return false }
        if url.items.isEmpty && (url.isOpen || request.url.query.isEmpty) { return true }
        let comparison = url.compare(query: request.url.query, admitting: admittedItems)
        return comparison.missing.isEmpty && (takesAnyQuery || comparison.extra.isEmpty)
    }

    func matchesHeaders(of request: ParsedRequest) -> Bool {
        isUnconditional || conditionsHold(for: request, readingBody: false)
    }

    /// Whether the conditions on the body hold, and then the predicates.
    func matchesBody(of request: ParsedRequest) -> Bool {
        if isUnconditional { return true }
        return conditionsHold(for: request, readingBody: true)
            && pattern.conditions.predicates.allSatisfy { $0.objection(to: request, for: self) == nil }
    }

    private func conditionsHold(for request: ParsedRequest, readingBody: Bool) -> Bool {
        pattern.conditions.all.allSatisfy { _, condition in
            type(of: condition).readsBody != readingBody || condition.holds(for: request)
        }
    }
}
#endif
