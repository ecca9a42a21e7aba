#if HAS_ENGINE
extension Routes {
    /// Whether a stub or a rule has a predicate, here or in a scope around.
    var hasPredicates: Bool { ownsPredicates || outer.contains(where: \.ownsPredicates) }

    private var ownsPredicates: Bool {
        table.hasPredicates || rules.contains(where: \.hasPredicates)
    }

    /// The stubs and rules that have a predicate, and whose route and headers match.
    func stubsWithPredicates(for request: ParsedRequest) -> [InstalledStub] {
        var found: [InstalledStub] = []
        for scope in chain {
            found += scope.rules.filter { $0.hasPredicates && $0.stub.matcher.matchesAllButBody(of: request) }.map(
                \.stub)
            _ = scope.table.best(for: request) { stub in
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
