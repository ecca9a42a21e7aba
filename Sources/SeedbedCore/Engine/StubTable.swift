import Foundation

/// The stubs of a route whose variable is parsed only once a request comes near it, which keeps launches fast.
final class DeferredRoute {
    let pattern: RequestPattern
    let url: URLPattern
    /// Gives the stubs with their order of declaration. It is `nil` once they are installed.
    var load: (() throws -> [(order: Int, stub: Stub)])?

    init(_ pattern: RequestPattern, url: URLPattern, load: @escaping () throws -> [(order: Int, stub: Stub)]) {
        self.pattern = pattern
        self.url = url
        self.load = load
    }
}

/// One engine's stubs, indexed.
struct StubTable {
    private(set) var stubs: [InstalledStub] = []
    /// Each bucket is in rising order of precedence.
    private var index = RouteIndex<InstalledStub>()
    private var deferred: [DeferredRoute] = []
    private var deferredIndex = RouteIndex<DeferredRoute>()

    mutating func install(_ stub: InstalledStub) {
        stubs.append(stub)
        let matcher = stub.matcher
        let admitsItems = matcher.pattern.conditions.graphQL != nil
        index.insert(at: matcher.url, ignoresOrigin: matcher.ignoresOrigin, admitsItems: admitsItems) { bucket in
            bucket.insert(stub, at: (bucket.lastIndex { !$0.outranks(stub) } ?? -1) + 1)
        }
    }

    mutating func add(_ route: DeferredRoute) {
        deferred.append(route)
        deferredIndex.insert(at: route.url) { $0.append(route) }
    }

    /// Returns how many stubs went.
    mutating func remove(where isRemoved: (InstalledStub) -> Bool) -> Int {
        let before = stubs
        self = StubTable()
        for stub in before where !isRemoved(stub) { install(stub) }
        return before.count - stubs.count
    }

    /// The stub of highest precedence among those that may match and that `accepts` confirms.
    mutating func best(for request: Candidate, accepts: (InstalledStub) -> Bool) -> InstalledStub? {
        if !deferredIndex.isEmpty {
            // A stub for a GraphQL operation also matches URLs with query items that its route does not list.
            if request.url.query.contains(where: { Candidate.graphQLItems.contains($0.name) }) { loadAll() }
            var near: [DeferredRoute] = []
            deferredIndex.search(request) { near += $0 }
            for route in near { load(route) }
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
        for route in deferred { load(route) }
        deferred = []
        deferredIndex = RouteIndex()
    }

    private mutating func load(_ route: DeferredRoute) {
        guard let load = route.load else { return }
        route.load = nil
        do {
            // The variables come after the stubs of SEEDBED_FILE and SEEDBED_STUBS, whose orders start at 0.
            for (order, stub) in try load() {
                install(InstalledStub(stub, url: route.url, layer: 0, order: order + .max / 2, ignoresOrigin: false))
            }
        } catch {
            let stub = Stub(route.pattern)
            install(InstalledStub(stub, url: route.url, layer: 0, order: 0, ignoresOrigin: false, defect: "\(error)"))
        }
    }
}
