#if HAS_ENGINE
// From a request to its outcome: the routes choose a stub, and the request enters the journal.
extension Engine: StubSource {
    package func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)? {
        resolve(request, under: nil, completion: completion)
    }

    /// - Parameter policy: What to do if no stub matches this request, in place of the stubs' own policy.
    package func resolve(
        _ request: StubRequest, under policy: Stubs.Unmatched?, completion: @escaping @Sendable (Outcome) -> Void
    ) -> (any Ticket)? {
        let parsed = prepared(request)
        if request.isProbe {
            completion(probe(parsed, under: policy))
            return nil
        }
        let tracked = TrackedRequest(parsed.request, lock: journal.lock)
        var slowdown = Slowdown()
        let choice = routes.withLock { $0.choose(for: parsed, under: policy, slowdown: &slowdown) }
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
            // A request that is being recorded is no miss, as it will be none on replay.
            if outcome.alteration != nil { tracked.entry.stub = recorderName }
            guard outcome.alteration != nil, let rule = slowdown.rules.first else {
                return admit(tracked, outcome: outcome, completion: completion)
            }
            match = Match(
                response: StubResponse(Reply()).network(), stub: rule.stub, label: outcome.answerer,
                ownerDepth: rule.ownerDepth)
        case .unmatchedOperation(let index):
            return admit(tracked, outcome: miss(explainMiss(ofOperation: index, in: parsed)), completion: completion)
        case .match(let chosen):
            if let reason = chosen.response.missReason {
                let explanation = "No stub can answer \(request)\n\(printable(reason))\nIts stub: \(chosen.label)"
                return admit(tracked, outcome: miss(explanation), completion: completion)
            }
            match = chosen
            match.editor = parsed.editor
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
        if parsed.isEdited { tracked.journal(asSent: request) }
        let outcome = outcome(for: tracked.request, from: match)
        // A range is a copy, which only the journal keeps alive.
        if outcome?.wholeReply != nil { tracked.cost += outcome?.reply?.body.count ?? 0 }
        let ticket = admit(tracked, outcome: outcome, completion: completion)
        if outcome == nil { wait(for: match, toAnswer: tracked) }
        return ticket
    }

    private func outcome(ofMiss parsed: ParsedRequest, under policy: Stubs.Unmatched) -> Outcome {
        let request = parsed.request
        guard policy == .network else {
            return miss(explainMiss(request) + (request.reasonToFail.map { "\n" + $0 } ?? ""))
        }
        if let reason = request.reasonToFail { return failure(fromDoor: reason, at: nil) }
        if request.isBodyHidden { return miss(request.hiddenBodyMessage) }
        if recorderName != nil, isStubbedButForItsQuery(request) {
            return miss(explainMiss(request) + "\nIt is not recorded, as a stub keeps that route off the real server.")
        }
        return Outcome(.network(Alteration()), answerer: "no stub")
    }

    /// Whether it is a write, such as `POST /pay?retry=1`, that a stub would answer if it had no query.
    private func isStubbedButForItsQuery(_ request: StubRequest) -> Bool {
        var plain = request
        plain.url = request.url.cut(at: "?").before
        guard plain.url != request.url, !["GET", "HEAD"].contains(request.method) else { return false }
        return match(plain).map { !$0.stub.isFallback } ?? false
    }

    /// Tells a door whether a request would go to the network, without answering it. Such a request is entered in the
    /// journal once for each URL, so that the test can see that it left.
    private func probe(_ parsed: ParsedRequest, under policy: Stubs.Unmatched?) -> Outcome {
        var request = parsed.request
        request.isProbe = false
        let stubbed = Outcome(.reply(Reply()), answerer: "Seedbed")
        if rules(for: request).answers { return stubbed }
        let (passes, isFirst) = routes.withLock { $0.probe(parsed, under: policy) }
        if isFirst { _ = resolve(request, under: policy) { $0.abandon() } }
        return passes ? Outcome(.network(Alteration()), answerer: "Seedbed") : stubbed
    }

    private func miss(_ explanation: String) -> Outcome {
        note(explanation, at: nil, isMiss: true)
        var outcome = Outcome.failure(explanation)
        outcome.isMiss = true
        outcome.answerer = "no stub"
        return outcome
    }
}
#endif
