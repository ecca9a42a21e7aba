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

extension Engine {
    /// A request ready for matching under the lock.
    ///
    /// The predicates that could decide it are run now. They are the test's code, and may use this engine themselves.
    func prepared(_ request: StubRequest) -> ParsedRequest {
        var request = request
        let (hasPredicates, hasOperations) = lock.withLock {
            request.fixedNow = fixedNow ?? outer.first { $0.fixedNow != nil }?.fixedNow
            request.coding = inheritedCoding
            return (ownsPredicates || outer.contains(where: \.ownsPredicates), answersBatches)
        }
        let parsed = ParsedRequest(request)
        guard hasPredicates else {
            parsed.runsPredicates = false
            return parsed
        }
        for part in (hasOperations ? parsed.batch : []) + [parsed] {
            for stub in lock.withLock({ stubsWithPredicates(for: part) }) { _ = stub.matcher.matchesBody(of: part) }
            part.runsPredicates = false
        }
        return parsed
    }

    private var ownsPredicates: Bool {
        table.hasPredicates || rules.contains(where: \.hasPredicates)
    }

    /// Those whose route and headers match.
    private func stubsWithPredicates(for request: ParsedRequest) -> [InstalledStub] {
        var found: [InstalledStub] = []
        for engine in chain {
            found += engine.rules.filter { $0.hasPredicates && $0.stub.matcher.matchesAllButBody(of: request) }.map(
                \.stub)
            _ = engine.table.best(for: request) { stub in
                let matcher = stub.matcher
                if !matcher.pattern.conditions.predicates.isEmpty && matcher.matchesAllButBody(of: request) {
                    found.append(stub)
                }
                return false
            }
        }
        return found.isEmpty || request.bodyProblem != nil ? [] : found
    }
}
#endif
