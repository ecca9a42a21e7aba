#if HAS_ENGINE
// Questions about a request that neither answer it nor advance a sequence.
extension Engine {
    /// Parses a request for matching, and gives it the scope's clock and coding.
    ///
    /// The predicates that could decide it are run now. They are the test's code, and may use this engine themselves.
    func prepared(_ request: StubRequest) -> ParsedRequest {
        var request = request
        let (hasPredicates, hasOperations, editor) = routes.withLock { routes in
            request.fixedNow = routes.fixedNow
            request.coding = routes.coding
            return (routes.hasPredicates, routes.answersBatches, routes.editor)
        }
        let edited = editor?.edited(request)
        let parsed = ParsedRequest(edited ?? request)
        parsed.editor = editor
        parsed.isEdited = edited != nil
        guard hasPredicates else {
            parsed.runsPredicates = false
            return parsed
        }
        for part in (hasOperations ? parsed.batch : []) + [parsed] {
            for stub in routes.withLock({ $0.stubsWithPredicates(for: part) }) {
                _ = stub.matcher.matchesBody(of: part)
            }
            part.runsPredicates = false
        }
        return parsed
    }

    /// The stub that would answer a request now, if the `assumed` states were set too.
    package func match(_ request: StubRequest, assuming assumed: Set<String> = []) -> InstalledStub? {
        let parsed = prepared(request)
        return routes.withLock { $0.find(parsed, assuming: assumed)?.stub }
    }

    /// This engine's stub of highest precedence that matches a request, among those that `isEligible` admits.
    package func best(for request: ParsedRequest, where isEligible: (InstalledStub) -> Bool) -> InstalledStub? {
        routes.withLock { routes in routes.table.best(for: request) { isEligible($0) && $0.matcher.matches(request) } }
    }

    /// The rules that a request could meet now, in order, if the `assumed` states were set too. The list ends with the
    /// first that is sure to answer.
    package func rules(for request: StubRequest, assuming assumed: Set<String> = []) -> (rules: [Rule], answers: Bool) {
        let parsed = prepared(request)
        return routes.withLock { $0.rules(for: parsed, assuming: assumed) }
    }

    /// The operations of a request that would be answered as a batch, or none.
    package func operations(in request: StubRequest, assuming assumed: Set<String> = []) -> [StubRequest] {
        let parsed = prepared(request)
        return routes.withLock { $0.isBatch(parsed, assuming: assumed) } ? parsed.batch.map(\.request) : []
    }

    /// Says which operation has no stub. A part of a request cannot go to the network, so this fails under any policy.
    func explainMiss(ofOperation index: Int, in batch: ParsedRequest) -> String {
        "Operation \(index + 1) of \(batch.batch.count) in a GraphQL batch: " + explainMiss(batch.batch[index].request)
    }

    /// The nearest stub to a request that none matches, and what differs.
    package func explainMiss(_ request: StubRequest, assuming assumed: Set<String> = []) -> String {
        let (tables, states) = routes.withLock { routes in
            routes.table.loadAll()
            return (routes.chain.map(\.table.stubs), routes.allStates.union(assumed))
        }
        // Among many stubs this takes a while, and other requests go on meanwhile.
        return Miss.explain(ParsedRequest(request), among: tables.flatMap { $0.reversed() }, states: states)
    }
}
#endif
