#if HAS_ENGINE
extension Engine {
    package var stubs: [InstalledStub] { routes.withLock { $0.table.stubs } }

    package var policy: Stubs.Unmatched { routes.withLock { $0.policy } }

    package var recorderName: String? { routes.withLock { $0.recorderName } }

    package var unusedStubs: [Stub] {
        routes.withLock { routes in
            let unused = routes.chain.reversed().flatMap(\.table.stubs).filter {
                $0.uses == 0 && !$0.stub.isFallback && !$0.isCollection && $0.upcoming.missReason == nil
            }
            return unused.map(\.stub)
        }
    }

    /// Adds a set that is tried before all earlier ones, and returns its layer. If it throws, nothing has changed.
    ///
    /// With `replacing`, the earlier stubs, their policy and all states go in the same step.
    @discardableResult
    package func add(_ stubs: Stubs, replacing: Bool = false) throws -> Int {
        let layer = routes.withLock { $0.nextLayerNumber() }
        var installed = try stubs.all.enumerated().map { order, stub in
            InstalledStub(stub, url: try stub.compiled(), layer: layer, order: order, ignoresOrigin: ignoresOrigin)
        }
        let stores = try makeStores(for: stubs, layer: layer, replacing: replacing)
        for store in stores {
            for stub in try store.stubs {
                let route = InstalledStub(
                    stub, url: try stub.compiled(), layer: layer, order: installed.count, ignoresOrigin: ignoresOrigin)
                route.label = store.description
                installed.append(route)
            }
        }
        let rules = try stubs.rules.enumerated().map {
            try InstalledRule($1, layer: layer, order: $0, ignoresOrigin: ignoresOrigin)
        }
        let new = Routes.Layer(number: layer, source: stubs, stubs: installed, rules: rules, stores: stores)
        try routes.withLock { routes in
            try routes.add(new, replacing: replacing)
            // In the same step, so that no request gets one of the new stubs and is checked against the old contracts.
            journal.withLock { $0.adopt(stubs.contracts, replacing: replacing) }
        }
        return layer
    }

    /// Adds the seeds of route variables, each of which is parsed only when a request may match it.
    func add(deferred variables: RouteVariables) { routes.withLock { $0.table.deferred = variables } }

    package func remove(layer: Int) { routes.withLock { $0.remove(layer: layer) } }

    /// Removes the stubs whose route equals the pattern's, and that have its conditions if it has any. Returns how many.
    package func remove(_ matcher: Matcher) -> Int { routes.withLock { $0.remove(matcher) } }

    /// Whether a stub names this origin, outright or with a wildcard.
    package func names(origin: String) -> Bool {
        stubs.contains { !$0.matcher.url.normal.origin.isEmpty && $0.matcher.url.matches(origin: origin) }
    }

    // MARK: States

    /// The states that are set, here and in the enclosing scopes.
    package var setStates: Set<String> { routes.withLock { $0.allStates } }

    /// Sets a state, which ends with this engine's scope.
    package func set(state: String) { routes.withLock { $0.set(state: state) } }

    package func clear(state: String) { routes.withLock { $0.clear(state: state) } }
}
#endif
