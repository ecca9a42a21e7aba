#if HAS_ENGINE
extension Routes {
    /// Chooses what answers a request, and in the same step advances its sequence and the states.
    func choose(for parsed: ParsedRequest, under policy: Stubs.Unmatched?, slowdown: inout Slowdown) -> Choice {
        if let reason = refusal { return .refusal(reason) }
        if let match = applyRules(to: parsed, slowdown: &slowdown) { return .match(match) }
        if isBatch(parsed, assuming: []) { return chooseForBatch(parsed) }
        return nextMatch(for: parsed).map(Choice.match) ?? .unmatched(policy ?? self.policy)
    }

    func nextMatch(for parsed: ParsedRequest) -> Match? {
        find(parsed, assuming: []).map { advance($0.stub, of: $0.owner, for: parsed) }
    }

    /// Advances a stub's sequence, and the states.
    func advance(_ stub: InstalledStub, of owner: Routes, for parsed: ParsedRequest) -> Match {
        let response = stub.nextResponse()
        applyStates(of: response, ownerDepth: owner.depth)
        let problem = stub.matcher.bodyProblem(in: parsed)
        return Match(response: response, stub: stub, label: stub.label, ownerDepth: owner.depth, bodyProblem: problem)
    }

    /// The stub for a request, or `nil` if none matches. It is also `nil` if a regular expression ran past its limit,
    /// because the stub with that expression might have been the right one.
    func find(_ parsed: ParsedRequest, assuming assumed: Set<String>) -> (stub: InstalledStub, owner: Routes)? {
        let found = findBest(parsed, assuming: assumed)
        return parsed.trial.overrun == nil ? found : nil
    }

    private func findBest(_ parsed: ParsedRequest, assuming assumed: Set<String>) -> (
        stub: InstalledStub, owner: Routes
    )? {
        let best = find(parsed, assuming: assumed) { _ in true }
        guard let script = best?.stub.upcoming.script else { return best }
        // A socket's stub that speaks none of the subprotocols on offer gives way to one that does.
        let offered = parsed.request.header(Header.subprotocol)
        if script.speaks(oneOf: offered) { return best }
        return find(parsed, assuming: assumed) { $0.upcoming.script?.speaks(oneOf: offered) == true } ?? best
    }

    private func find(_ parsed: ParsedRequest, assuming assumed: Set<String>, where isEligible: (InstalledStub) -> Bool)
        -> (stub: InstalledStub, owner: Routes)?
    {
        func accepts(_ stub: InstalledStub) -> Bool {
            guard isEligible(stub), statesAllow(stub, assuming: assumed) else { return false }
            // A stub with a condition on an unreadable body is chosen, so that the request fails with that reason.
            return stub.matcher.matchesRoute(of: parsed) && stub.matcher.matchesHeaders(of: parsed)
                && (stub.matcher.bodyProblem(in: parsed) != nil || stub.matcher.matchesBody(of: parsed))
        }
        if let stub = table.best(for: parsed, accepts: accepts) { return (stub, self) }
        for scope in outer {
            if let stub = scope.table.best(for: parsed, accepts: accepts) { return (stub, scope) }
        }
        return nil
    }

    /// Whether a request that no rule answers would go to the network, and whether it is the first such for its URL.
    func probe(_ parsed: ParsedRequest, under policy: Stubs.Unmatched?) -> (passes: Bool, isFirst: Bool) {
        guard refusal == nil else { return (false, false) }
        let goesToNetwork = find(parsed, assuming: [])?.stub.goesToNetwork ?? ((policy ?? self.policy) == .network)
        guard goesToNetwork, parsed.trial.overrun == nil else { return (false, false) }
        return (true, probedURLs.insert(parsed.request.url).inserted)
    }
}
#endif
