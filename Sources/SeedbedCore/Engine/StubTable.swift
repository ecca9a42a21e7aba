#if HAS_ENGINE
import Foundation

/// One engine's stubs, indexed.
struct StubTable {
    private(set) var stubs: [InstalledStub] = []
    /// Each bucket is in rising order of precedence.
    private var index = RouteIndex<InstalledStub>()
    /// Seeds that no request has come near yet.
    var deferred: RouteVariables?

    mutating func install(_ stub: InstalledStub) {
        stubs.append(stub)
        let matcher = stub.matcher
        let admitsItems = matcher.pattern.conditions.graphQL != nil
        index.insert(at: matcher.url, ignoresOrigin: matcher.ignoresOrigin, admitsItems: admitsItems) { bucket in
            bucket.insert(stub, at: (bucket.lastIndex { !$0.outranks(stub) } ?? -1) + 1)
        }
    }

    /// Returns how many stubs went.
    mutating func remove(where isRemoved: (InstalledStub) -> Bool) -> Int {
        let before = stubs
        self = StubTable()
        for stub in before where !isRemoved(stub) { install(stub) }
        return before.count - stubs.count
    }

    /// The stub of highest precedence among those for the request's origin that may match and that `accepts` confirms.
    mutating func best(for request: ParsedRequest, accepts: (InstalledStub) -> Bool) -> InstalledStub? {
        if let deferred {
            // A stub for a GraphQL operation also matches URLs with query items that its route does not list.
            if request.url.query.contains(where: { ParsedRequest.graphQLItems.contains($0.name) }) { loadAll() }
            for stub in deferred.take(near: request) { install(stub) }
        }
        var best: InstalledStub?
        index.search(request) { bucket in
            var position = bucket.count
            while position > 0 {
                position -= 1
                if let best, best.outranks(bucket[position]) { return }
                if accepts(bucket[position]) {
                    best = bucket[position]
                    return
                }
            }
        }
        return best
    }

    mutating func loadAll() {
        for stub in deferred?.takeAll() ?? [] { install(stub) }
        deferred = nil
    }
}
#endif
