#if HAS_ENGINE
extension Engine {
    package var stubs: [InstalledStub] { lock.withLock { table.stubs } }

    package var unusedStubs: [Stub] {
        lock.withLock {
            (outer.reversed() + [self]).flatMap(\.table.stubs).filter {
                $0.uses == 0 && !$0.stub.isFallback && !$0.isCollection && $0.upcoming.missReason == nil
            }.map(
                \.stub)
        }
    }

    /// Adds a set that is tried before all earlier ones, and returns its layer. If it throws, nothing has changed.
    ///
    /// With `replacing`, the earlier stubs, their policy and all states go in the same step.
    @discardableResult
    package func add(_ stubs: Stubs, replacing: Bool = false) throws -> Int {
        let layer = newID()
        var installed = try stubs.all.enumerated().map { order, stub in
            InstalledStub(stub, url: try stub.compiled(), layer: layer, order: order, ignoresOrigin: ignoresOrigin)
        }
        let new = try makeStores(for: stubs, layer: layer, replacing: replacing)
        for store in new {
            for stub in try store.stubs {
                let route = InstalledStub(
                    stub, url: try stub.compiled(), layer: layer, order: installed.count, ignoresOrigin: ignoresOrigin)
                route.label = store.description
                installed.append(route)
            }
        }
        let added = try stubs.rules.enumerated().map {
            try InstalledRule($1, layer: layer, order: $0, ignoresOrigin: ignoresOrigin)
        }
        try lock.withLock {
            if replacing {
                var fresh = StubTable()
                try fresh.add(installed)
                table = fresh
                states = []
                policies = []
            } else {
                try table.add(installed)
            }
            rules = added + (replacing ? rules.filter { $0.rule.picks != nil } : rules)
            coding = replacing ? stubs.coding ?? coding : coding ?? stubs.coding
            fixedNow = stubs.now ?? (replacing ? nil : fixedNow)
            stores = new + (replacing ? [] : stores)
            if serving == nil, let policy = stubs.unmatched { policies.append((layer, policy)) }
            adopt(stubs.contracts, replacing: replacing)
        }
        return layer
    }

    package func remove(layer: Int) {
        lock.withLock {
            table.remove(layer: layer)
            rules.removeAll { $0.stub.layer == layer }
            stores.removeAll { $0.layer == layer }
            policies.removeAll { $0.layer == layer }
        }
    }

    /// Removes the stubs whose route equals the pattern's, and that have its conditions if it has any. Returns how many.
    package func remove(_ matcher: Matcher) -> Int {
        let (pattern, shape, origin) = (matcher.pattern, matcher.url.shape, matcher.url.normal.origin)
        return lock.withLock {
            let removed = table.stubs.filter { installed in
                let other = installed.matcher
                return (pattern.method == nil || pattern.method == other.pattern.method)
                    && (origin.isEmpty || origin == other.url.normal.origin) && other.url.shape == shape
                    && (pattern.conditions.isEmpty || pattern.conditions == other.pattern.conditions)
            }
            table.remove(removed)
            return removed.count
        }
    }

    /// Whether a stub names this origin, outright or with a wildcard.
    package func names(origin: String) -> Bool {
        stubs.contains { !$0.matcher.url.normal.origin.isEmpty && $0.matcher.url.matches(origin: origin) }
    }

    /// This engine's stub of highest precedence that matches a request, among those that `isEligible` admits.
    package func best(for request: ParsedRequest, where isEligible: (InstalledStub) -> Bool) -> InstalledStub? {
        lock.withLock { table.best(for: request) { isEligible($0) && $0.matcher.matches(request) } }
    }

    // MARK: States

    /// The states that are set, here and in the enclosing scopes.
    package var setStates: Set<String> { lock.withLock { outer.reduce(states) { $0.union($1.states) } } }

    /// Sets a state, which ends with this engine's scope.
    package func set(state: String) { lock.withLock { _ = states.insert(state) } }

    package func clear(state: String) {
        lock.withLock {
            for engine in [self] + outer { engine.states.remove(state) }
        }
    }
}
#endif
