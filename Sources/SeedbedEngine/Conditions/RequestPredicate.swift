#if HAS_ENGINE
extension RequestBuilder {
    /// Requires that `predicate` returns `true`. It needs a scope, a live launch or a server.
    ///
    /// The predicate sees only requests that meet the route and all other conditions. It may run more than once for a
    /// request, on any thread. If it throws, the request does not match, and a miss shows the error.
    ///
    /// ```swift
    /// Stub.post("/posts").matching { try $0.decode(Draft.self).title.count > 80 }.status(422)
    /// ```
    public func matching(where predicate: @escaping @Sendable (StubRequest) throws -> Bool) -> Self {
        var copy = self
        copy.pattern.conditions.predicates.append(RequestPredicate(predicate))
        return copy
    }
}

/// A test's closure that judges requests. A request remembers each one's verdict by its identity.
package final class RequestPredicate: Sendable {
    private let closure: @Sendable (StubRequest) throws -> Bool

    fileprivate init(_ closure: @escaping @Sendable (StubRequest) throws -> Bool) { self.closure = closure }

    /// Why the request does not match, or `nil` if it does.
    func objection(to request: ParsedRequest, for matcher: Matcher) -> Difference? {
        let verdict = request.verdict(of: self) {
            var shown = request.request
            shown.pathParameters = matcher.url.parameters(in: request)
            shown.coding = matcher.pattern.coding ?? shown.coding
            return try closure(shown)
        }
        switch verdict {
        case .success(true): return nil
        case .success(false): return Difference { "predicate: \($0)'s closure returned false" }
        case .failure(let error):
            return Difference { "predicate: \($0)'s closure threw \(shortened("\(error)", to: 500))" }
        }
    }
}
#endif
