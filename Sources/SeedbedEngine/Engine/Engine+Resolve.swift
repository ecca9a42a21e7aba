#if HAS_ENGINE
// From a request to its outcome. Only choosing the stub and entering the request in the journal hold the lock.
extension Engine: StubSource {
    /// The stub that was chosen for a request, and its response.
    struct Match {
        var response: StubResponse
        let stub: InstalledStub
        /// The stub's label, which is read under the lock.
        let label: String
        /// The engine of the scope that has the stub.
        let owner: Engine
        /// Why the body that the stub's conditions need cannot be read.
        var bodyProblem: String?
        /// The delay and the rate that rules add.
        var addedPace: Reply?
    }

    enum Choice {
        case match(Match)
        case unmatched(Stubs.Unmatched)
        /// The operation of a GraphQL batch, counted from 0, that no stub matches.
        case unmatchedOperation(Int)
        case refusal(String)
    }

    /// How many closures deep the current task is, where one closure makes a request that the next answers.
    @TaskLocal package static var closureDepth = 0
    /// The engine whose request the current task's closure answers.
    @TaskLocal package static var answering: Engine?

    package func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)? {
        resolve(request, under: nil, completion: completion)
    }

    /// With a `policy`, that holds for this request in place of the stubs' own.
    package func resolve(
        _ request: StubRequest, under policy: Stubs.Unmatched?, completion: @escaping @Sendable (Outcome) -> Void
    ) -> (any Ticket)? {
        let parsed = prepared(request)
        if request.isProbe {
            completion(probe(parsed, under: policy))
            return nil
        }
        let tracked = TrackedRequest(parsed.request, lock: lock)
        var slowdown = Slowdown()
        let choice = lock.withLock { choose(for: parsed, under: policy, slowdown: &slowdown) }
        if let overrun = parsed.trial.overrun {
            return admit(tracked, outcome: miss("\(request) cannot be matched: \(overrun)"), completion: completion)
        }
        tracked.entry.slowedBy = slowdown.rules.map(\.label)
        var match: Match
        switch choice {
        case .refusal(let reason):
            completion(.failure("\(request) failed: \(reason)"))
            return nil
        case .unmatched(let policy):
            let outcome = outcome(ofMiss: parsed, under: policy)
            guard outcome.alteration != nil, let rule = slowdown.rules.first else {
                return admit(tracked, outcome: outcome, completion: completion)
            }
            match = Match(
                response: StubResponse(Reply()).network(), stub: rule.stub, label: outcome.answerer, owner: rule.owner)
        case .unmatchedOperation(let index):
            return admit(tracked, outcome: miss(explainMiss(ofOperation: index, in: parsed)), completion: completion)
        case .match(let chosen):
            if let reason = chosen.response.missReason {
                let explanation = "No stub can answer \(request)\n\(printable(reason))\nIts stub: \(chosen.label)"
                return admit(tracked, outcome: miss(explanation), completion: completion)
            }
            match = chosen
            tracked.entry.stub = match.label
            tracked.answerer = match.stub
            if let coding = match.stub.matcher.pattern.coding { tracked.entry.request.coding = coding }
            let url = match.stub.matcher.url
            if !url.isExact { tracked.entry.request.pathParameters = url.parameters(in: parsed) }
        }
        if !slowdown.rules.isEmpty {
            if let amend = slowdown.amend { match.response = amend(match.response) }
            match.addedPace = slowdown.pace
            match.response.gates += slowdown.rules.flatMap(\.response.gates)
        }
        let outcome = outcome(for: tracked.entry.request, from: match)
        // A range is a copy, which only the journal keeps alive.
        if outcome?.wholeReply != nil { tracked.cost += outcome?.reply?.body.count ?? 0 }
        let ticket = admit(tracked, outcome: outcome, completion: completion)
        if outcome == nil { wait(for: match, toAnswer: tracked) }
        return ticket
    }

    /// The stub that would answer a request now, if the `assumed` states were set too. It changes nothing.
    package func match(_ request: StubRequest, assuming assumed: Set<String> = []) -> InstalledStub? {
        let parsed = prepared(request)
        return lock.withLock { find(parsed, assuming: assumed)?.stub }
    }

    /// The nearest stub to a request that none matches, and what differs.
    package func explainMiss(_ request: StubRequest, assuming assumed: Set<String> = []) -> String {
        let (tables, states) = lock.withLock {
            table.loadAll()
            return (chain.map(\.table.stubs), chain.reduce(assumed) { $0.union($1.states) })
        }
        // Among many stubs this takes a while, and other requests go on meanwhile.
        return Miss.explain(ParsedRequest(request), among: tables.flatMap { $0.reversed() }, states: states)
    }

    private func outcome(ofMiss parsed: ParsedRequest, under policy: Stubs.Unmatched) -> Outcome {
        let request = parsed.request
        guard policy == .network else { return miss(explainMiss(request) + (request.obstacle.map { "\n" + $0 } ?? "")) }
        if let obstacle = request.obstacle { return failure(of: request, against: obstacle, at: nil) }
        if request.isBodyHidden { return miss(request.hiddenBodyMessage) }
        return Outcome(.network(Alteration()), answerer: "no stub")
    }

    /// Only matches. What would go to the network is journalled once for each URL, so that it does not leave unnoticed.
    private func probe(_ parsed: ParsedRequest, under policy: Stubs.Unmatched?) -> Outcome {
        var request = parsed.request
        request.isProbe = false
        let isRuledOut = rules(for: request).answers
        let (passes, isNew) = lock.withLock {
            let passes =
                !isRuledOut && currentRefusal == nil
                && find(parsed, assuming: [])?.stub.goesToNetwork ?? ((policy ?? unmatched) == .network)
                && parsed.trial.overrun == nil
            return (passes, passes && probedURLs.insert(request.url).inserted)
        }
        if isNew { _ = resolve(request, under: policy) { $0.abandon() } }
        return Outcome(passes ? .network(Alteration()) : .reply(Reply()), answerer: "Seedbed")
    }

    private func miss(_ explanation: String) -> Outcome {
        note(explanation, at: nil, isMiss: true)
        var outcome = Outcome.failure(explanation)
        outcome.isMiss = true
        outcome.answerer = "no stub"
        return outcome
    }

    // MARK: Under the lock

    private func choose(for parsed: ParsedRequest, under policy: Stubs.Unmatched?, slowdown: inout Slowdown) -> Choice {
        if let reason = currentRefusal { return .refusal(reason) }
        if let match = applyRules(to: parsed, slowdown: &slowdown) { return .match(match) }
        if isBatch(parsed, assuming: []) { return chooseForBatch(parsed) }
        return nextMatch(for: parsed).map(Choice.match) ?? .unmatched(policy ?? unmatched)
    }

    func nextMatch(for parsed: ParsedRequest) -> Match? {
        find(parsed, assuming: []).map { advance($0.stub, of: $0.owner, for: parsed) }
    }

    /// Advances a stub's sequence, and the states.
    func advance(_ stub: InstalledStub, of owner: Engine, for parsed: ParsedRequest) -> Match {
        let response = stub.nextResponse()
        applyStates(of: response, owner: owner)
        let problem = stub.matcher.bodyProblem(in: parsed)
        return Match(response: response, stub: stub, label: stub.label, owner: owner, bodyProblem: problem)
    }

    /// The stub for a request. There is none once a regular expression has overrun, as that one's stub might have won.
    func find(_ parsed: ParsedRequest, assuming assumed: Set<String>) -> (stub: InstalledStub, owner: Engine)? {
        let found = findBest(parsed, assuming: assumed)
        return parsed.trial.overrun == nil ? found : nil
    }

    private func findBest(_ parsed: ParsedRequest, assuming assumed: Set<String>) -> (
        stub: InstalledStub, owner: Engine
    )? {
        let best = find(parsed, assuming: assumed) { _ in true }
        guard let script = best?.stub.upcoming.script else { return best }
        // A socket's stub that speaks none of the subprotocols on offer gives way to one that does.
        let offered = parsed.request.header(Header.subprotocol)
        if script.speaks(oneOf: offered) { return best }
        return find(parsed, assuming: assumed) { $0.upcoming.script?.speaks(oneOf: offered) == true } ?? best
    }

    private func find(_ parsed: ParsedRequest, assuming assumed: Set<String>, where isEligible: (InstalledStub) -> Bool)
        -> (stub: InstalledStub, owner: Engine)?
    {
        func accepts(_ stub: InstalledStub) -> Bool {
            guard isEligible(stub), statesAllow(stub, assuming: assumed) else { return false }
            // If a body that cannot be read could decide, that stub is chosen, and fails the request.
            return stub.matcher.matchesRoute(of: parsed) && stub.matcher.matchesHeaders(of: parsed)
                && (stub.matcher.bodyProblem(in: parsed) != nil || stub.matcher.matchesBody(of: parsed))
        }
        if let stub = table.best(for: parsed, accepts: accepts) { return (stub, self) }
        for engine in outer {
            if let stub = engine.table.best(for: parsed, accepts: accepts) { return (stub, engine) }
        }
        return nil
    }

    func statesAllow(_ stub: InstalledStub, assuming assumed: Set<String>) -> Bool {
        if stub.requiredStates.isEmpty && stub.excludedStates.isEmpty { return true }
        func isSet(_ state: String) -> Bool {
            assumed.contains(state) || states.contains(state) || outer.contains { $0.states.contains(state) }
        }
        return stub.requiredStates.allSatisfy(isSet) && !stub.excludedStates.contains(where: isSet)
    }

    /// A state belongs to the scope of the stub that set it, so an inner scope's states end with it.
    func applyStates(of response: StubResponse, owner: Engine) {
        if response.clearedStates.isEmpty && response.setStates.isEmpty { return }
        for engine in chain { engine.states.subtract(response.clearedStates) }
        owner.states.formUnion(response.setStates)
    }
}
#endif
