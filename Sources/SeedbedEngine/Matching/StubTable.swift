#if HAS_ENGINE
/// One engine's stubs, indexed.
///
/// A removed stub is only marked. The index is built anew when it is next used with three quarters of it marked, so
/// removing many stubs one by one builds it once.
struct StubTable {
    /// In the order of adding, with the removed ones.
    private var installed: [InstalledStub] = []
    private var removedCount = 0
    /// Where each layer's stubs are in `installed`.
    private var layers: [Int: Range<Int>] = [:]
    private var index = RouteIndex<StubBucket>()
    private var hosts = HostClaims()
    private(set) var hasPredicates = false
    /// Whether a stub names a GraphQL operation.
    private(set) var hasOperations = false
    /// Seeds that no request has come near yet.
    var deferred: RouteVariables?

    /// In the order of adding.
    var stubs: [InstalledStub] { removedCount == 0 ? installed : installed.filter { !$0.isRemoved } }

    /// Adds the stubs of one layer. If it throws, it has added none.
    mutating func add(_ stubs: [InstalledStub]) throws {
        dropRemoved()
        try hosts.claim(for: stubs)
        for stub in stubs { install(stub) }
    }

    private mutating func install(_ stub: InstalledStub) {
        let start = layers[stub.layer]?.lowerBound ?? installed.count
        installed.append(stub)
        layers[stub.layer] = start..<installed.count
        let matcher = stub.matcher
        let conditions = matcher.pattern.conditions
        hasPredicates = hasPredicates || !conditions.predicates.isEmpty
        hasOperations = hasOperations || conditions.isPerOperation
        index.insert(
            at: matcher.url, ignoresOrigin: matcher.ignoresOrigin,
            admitsItems: matcher.takesAnyQuery || !matcher.admittedItems.isEmpty
        ) {
            $0.insert(stub)
        }
    }

    mutating func remove(layer: Int) {
        guard let range = layers[layer] else { return }
        remove(installed[range].filter { $0.layer == layer && !$0.isRemoved })
    }

    mutating func remove(_ removed: [InstalledStub]) {
        for stub in removed { stub.isRemoved = true }
        removedCount += removed.count
    }

    private mutating func dropRemoved() {
        guard removedCount > installed.count * 3 / 4 else { return }
        var fresh = StubTable(deferred: deferred)
        // These did not collide when they were added.
        try? fresh.add(stubs)
        self = fresh
    }

    /// The stub of highest precedence among those for the request's origin that may match and that `accepts` confirms.
    mutating func best(for request: ParsedRequest, accepts: (InstalledStub) -> Bool) -> InstalledStub? {
        dropRemoved()
        load(near: request)
        var best: InstalledStub?
        index.search(request) { bucket in
            bucket.search(request) { stubs in
                var position = stubs.count
                while position > 0 {
                    position -= 1
                    let stub = stubs[position]
                    if let best, best.outranks(stub) { return }
                    guard !stub.isRemoved, !stub.isUsedUp else { continue }
                    // The index knows only the literal end of a host with a wildcard.
                    if stub.matcher.url.hasWildHost && !stub.matcher.matchesOrigin(of: request) { continue }
                    if accepts(stub) {
                        best = stub
                        return
                    }
                }
            }
        }
        return best
    }

    /// Installs the seeds that may match a request.
    mutating func load(near request: ParsedRequest) {
        guard let deferred else { return }
        // A stub for a GraphQL operation also matches URLs with query items that its route does not list.
        if request.url.query.contains(where: { ParsedRequest.graphQLItems.contains($0.name) }) { loadAll() }
        for stub in deferred.load(near: request) { install(stub) }
    }

    mutating func loadAll() {
        for stub in deferred?.loadAll() ?? [] { install(stub) }
        deferred = nil
    }
}

extension StubTable {
    fileprivate init(deferred: RouteVariables?) {
        self.init()
        self.deferred = deferred
    }
}
#endif
