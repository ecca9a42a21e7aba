#if HAS_ENGINE
/// All that decides how a scope answers: its stubs, rules, collections, states and policy.
///
/// An engine keeps it in a `ScopeLocked`, so each call is one atomic step, also for the scopes around.
final class Routes {
    /// What one call of `Engine.add` brings.
    struct Layer {
        let number: Int
        let source: Stubs
        let stubs: [InstalledStub]
        let rules: [InstalledRule]
        let stores: [ItemStore]
    }

    /// The routes of the enclosing scopes, innermost first.
    let outer: [Routes]
    private let defaultPolicy: Stubs.Unmatched
    private let takesPolicyFromStubs: Bool

    var table = StubTable()
    /// The newest set's first, and each set's in written order.
    private(set) var rules: [InstalledRule] = []
    /// The newest set's first.
    private var stores: [ItemStore] = []
    private var states: Set<String> = []
    /// The policy of each set that has one. The newest is last, and holds.
    private var policies: [(layer: Int, policy: Stubs.Unmatched, recorderName: String?)] = []
    private var ownFixedNow: Date?
    private var ownCoding: JSONCoding?
    private var ownRefusal: String?
    private var layerCount = 0
    /// The URLs that a probe has let through to the network.
    var probedURLs: Set<String> = []
    var ownEditor: (any TrafficEditor)?
    var closureSurround: Engine.Surround = { await $0() }

    init(inside parent: Routes?, defaultPolicy: Stubs.Unmatched, takesPolicyFromStubs: Bool) {
        outer = parent.map { [$0] + $0.outer } ?? []
        self.defaultPolicy = defaultPolicy
        self.takesPolicyFromStubs = takesPolicyFromStubs
    }

    // MARK: What a scope inherits

    /// This scope and those around it, innermost first.
    var chain: [Routes] { [self] + outer }
    /// How many scopes are around this one.
    var depth: Int { outer.count }

    var policy: Stubs.Unmatched { policies.last?.policy ?? outer.first?.policy ?? defaultPolicy }
    /// Set if the policy is that of a recording which is being made.
    var recorderName: String? { policies.isEmpty ? outer.first?.recorderName : policies.last?.recorderName }
    var fixedNow: Date? { ownFixedNow ?? outer.first?.fixedNow }
    /// The coding of the first set that has one, here or else in the scopes around.
    var coding: JSONCoding? { ownCoding ?? outer.first?.coding }
    /// Why every request fails: a setting is broken, or this scope or one around it has ended.
    var refusal: String? { ownRefusal ?? outer.first?.refusal }
    var editor: (any TrafficEditor)? { ownEditor ?? outer.first?.editor }
    var allStores: [ItemStore] { chain.flatMap(\.stores) }

    // MARK: Adding and removing

    func nextLayerNumber() -> Int {
        defer { layerCount += 1 }
        return layerCount
    }

    /// If it throws, nothing has changed.
    func add(_ layer: Layer, replacing: Bool) throws {
        if replacing {
            var fresh = StubTable()
            try fresh.add(layer.stubs)
            table = fresh
            states = []
            policies = []
        } else {
            try table.add(layer.stubs)
        }
        let source = layer.source
        rules = layer.rules + (replacing ? rules.filter(\.picks) : rules)
        ownCoding = replacing ? source.coding ?? ownCoding : ownCoding ?? source.coding
        ownFixedNow = source.now ?? (replacing ? nil : ownFixedNow)
        stores = layer.stores + (replacing ? [] : stores)
        if takesPolicyFromStubs, let policy = source.unmatched {
            policies.append((layer.number, policy, source.recorderName))
        }
    }

    func remove(layer: Int) {
        table.remove(layer: layer)
        rules.removeAll { $0.stub.layer == layer }
        stores.removeAll { $0.layer == layer }
        policies.removeAll { $0.layer == layer }
    }

    func remove(_ matcher: Matcher) -> Int {
        let (pattern, shape, origin) = (matcher.pattern, matcher.url.shape, matcher.url.normal.origin)
        let removed = table.stubs.filter { installed in
            let other = installed.matcher
            return (pattern.method == nil || pattern.method == other.pattern.method)
                && (origin.isEmpty || origin == other.url.normal.origin) && other.url.shape == shape
                && (pattern.conditions.isEmpty || pattern.conditions == other.pattern.conditions)
        }
        table.remove(removed)
        return removed.count
    }

    func close(reason: String) { ownRefusal = reason }

    // MARK: States

    /// The states that are set, here and in the enclosing scopes.
    var allStates: Set<String> { outer.reduce(states) { $0.union($1.states) } }

    func set(state: String) { states.insert(state) }

    func clear(state: String) {
        for scope in chain { scope.states.remove(state) }
    }

    func statesAllow(_ stub: InstalledStub, assuming assumed: Set<String>) -> Bool {
        if stub.requiredStates.isEmpty && stub.excludedStates.isEmpty { return true }
        func isSet(_ state: String) -> Bool {
            assumed.contains(state) || states.contains(state) || outer.contains { $0.states.contains(state) }
        }
        return stub.requiredStates.allSatisfy(isSet) && !stub.excludedStates.contains(where: isSet)
    }

    /// A state belongs to the scope of the stub that set it, so an inner scope's states end with it.
    func applyStates(of response: StubResponse, ownerDepth: Int) {
        if response.clearedStates.isEmpty && response.setStates.isEmpty { return }
        for scope in chain {
            scope.states.subtract(response.clearedStates)
            if scope.depth == ownerDepth { scope.states.formUnion(response.setStates) }
        }
    }
}
#endif
