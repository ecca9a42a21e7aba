#if HAS_ENGINE
import Foundation

extension Engine: StubSource {
    private enum Decision {
        case now(Outcome)
        /// A gate or a closure stands between the stub and its answer.
        case later(StubResponse, InstalledStub, owner: Engine)
    }

    package func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)? {
        let candidate = ParsedRequest(request)
        lock.lock()
        if let refusal = refusal ?? outer.lazy.compactMap(\.refusal).first {
            lock.unlock()
            completion(.failure("\(request) failed: \(refusal)"))
            return nil
        }
        let root = outer.last ?? self
        root.requestCount += 1
        let record = TrackedRequest(request, number: root.requestCount, lock: lock)
        let decision = decide(candidate, &record.entry)
        var isAnswered = false
        if case .now(let outcome) = decision, outcome.reply.ending != .network || !keepsJournal {
            isAnswered = true
            (record.entry.reply, record.entry.explanation) = (outcome.reply, outcome.explanation)
        } else {
            record.engine = self
            outstanding[record.number] = record
            if case .later = decision { record.completion = completion }
        }
        if keepsJournal { journal.append(record) }
        var told = observers
        for engine in outer {
            engine.journal.append(record)
            told += engine.observers
        }
        let entry = told.isEmpty ? nil : record.entry
        lock.unlock()

        if case .now(let outcome) = decision, outcome.isMiss, let explanation = outcome.explanation {
            note(explanation, at: nil, isMiss: true)
        }
        if let entry {
            for (_, observer) in told {
                observer.onRequest?(entry)
                if isAnswered { observer.onAnswer?(entry) }
            }
        }
        switch decision {
        case .now(var outcome):
            if !isAnswered { outcome.ticket = record }
            completion(outcome)
        case .later(let response, let stub, let owner):
            proceed(record, with: response, of: stub, owner: owner)
        }
        return isAnswered ? nil : record
    }

    /// The stub that would answer a request now, if the `assumed` states were set too. It changes nothing.
    package func match(_ request: StubRequest, assuming assumed: Set<String> = []) -> InstalledStub? {
        withStates(assumed) { find(ParsedRequest(request))?.stub }
    }

    /// The nearest stub to a request that none matches, and what differs.
    package func explainMiss(_ request: StubRequest, assuming assumed: Set<String> = []) -> String {
        withStates(assumed) { explainMiss(ParsedRequest(request)) }
    }

    private func withStates<Value>(_ assumed: Set<String>, _ body: () -> Value) -> Value {
        lock.withLock {
            let actual = states
            states.formUnion(assumed)
            defer { states = actual }
            return body()
        }
    }

    // MARK: Under the lock

    private func decide(_ candidate: ParsedRequest, _ entry: inout JournalEntry) -> Decision {
        let request = candidate.request
        guard let (stub, owner) = find(candidate) else {
            entry.reachedNetwork = unmatched == .network && !request.isBodyHidden
            if entry.reachedNetwork { return .now(Outcome(ResponsePlan(ending: .network), answerer: "no stub")) }
            var outcome = Outcome.failure(unmatched == .network ? request.hiddenBodyMessage : explainMiss(candidate))
            (outcome.isMiss, outcome.answerer) = (true, "no stub")
            return .now(outcome)
        }
        entry.stub = stub.label
        if let defect = stub.defect { return .now(.failure("\(request) failed: \(defect)")) }
        if request.isBodyHidden,
            stub.stub.pattern.conditions.bodyCount > 0
                || stub.stub.responses.contains(where: { $0.handler != nil || $0.reply.ending == .network })
        {
            return .now(.failure(request.hiddenBodyMessage))
        }
        if !stub.matcher.url.isExact { entry.request.pathParameters = stub.matcher.url.parameters(in: candidate) }
        let response = stub.nextResponse()
        applyStates(of: response, owner: owner)
        if response.needsTestProcess { return .later(response, stub, owner: owner) }
        entry.reachedNetwork = forwards && response.reply.ending == .network
        return .now(outcome(response.reply, from: stub.label))
    }

    private func outcome(_ reply: ResponsePlan, from label: String) -> Outcome {
        guard !forwards, reply.ending == .network else { return Outcome(reply, answerer: label) }
        let reason = "The stub \(label) passes this request to the network, but a stub server never forwards."
        return Outcome(ResponsePlan(status: 502, explaining: reason), answerer: label)
    }

    private func find(_ candidate: ParsedRequest) -> (stub: InstalledStub, owner: Engine)? {
        func accepts(_ stub: InstalledStub) -> Bool {
            guard stub.requiredStates.isEmpty || stub.requiredStates.allSatisfy(isSet) else { return false }
            // If a body that cannot be seen could decide, that stub is chosen, and fails the request.
            return stub.matcher.matchesRoute(of: candidate) && stub.matcher.matchesHeaders(of: candidate)
                && (candidate.request.isBodyHidden || stub.matcher.matchesBody(of: candidate))
        }
        if let stub = table.best(for: candidate, accepts: accepts) { return (stub, self) }
        for engine in outer {
            if let stub = engine.table.best(for: candidate, accepts: accepts) { return (stub, engine) }
        }
        return nil
    }

    private func isSet(_ state: String) -> Bool {
        states.contains(state) || outer.contains { $0.states.contains(state) }
    }

    /// A state belongs to the scope of the stub that set it, so an inner scope's states end with it.
    private func applyStates(of response: StubResponse, owner: Engine) {
        if response.clearedStates.isEmpty && response.setStates.isEmpty { return }
        for engine in [self] + outer { engine.states.subtract(response.clearedStates) }
        owner.states.formUnion(response.setStates)
    }

    private func explainMiss(_ candidate: ParsedRequest) -> String {
        table.loadAll()
        let stubs = ([self] + outer).flatMap { $0.table.stubs.reversed() }
        return Miss.explain(candidate, among: stubs, states: outer.reduce(states) { $0.union($1.states) })
    }

    // MARK: Answers that take time

    private func proceed(_ record: TrackedRequest, with response: StubResponse, of stub: InstalledStub, owner: Engine) {
        if let gate = response.gate {
            var rest = response
            rest.gate = nil
            return gate.whenOpen { [rest, weak record] in
                if let record { self.proceed(record, with: rest, of: stub, owner: owner) }
            }
        }
        let (label, request) = lock.withLock { (stub.label, record.entry.request) }
        guard let handler = response.handler else {
            return settle(record, outcome(response.reply, from: label), tells: true)
        }
        lock.withLock {
            guard record.engine != nil else { return }
            record.task = Task.detached {
                do {
                    let result = try await handler(request)
                    try result.validate()
                    self.lock.withLock { self.applyStates(of: result, owner: owner) }
                    self.proceed(record, with: result, of: stub, owner: owner)
                } catch {
                    guard !Task.isCancelled else { return }
                    let message = printable(
                        "The closure of \(label) failed for \(request): \(error)", keepingLines: true)
                    self.note(message, at: stub.stub.pattern.site)
                    self.settle(record, .failure(message), tells: true)
                }
            }
        }
    }

    /// Gives an outstanding request its answer, and passes that to the waiting door if `tells`. Only the first counts.
    func settle(_ record: TrackedRequest, _ outcome: Outcome, tells: Bool) {
        var outcome = outcome
        lock.lock()
        guard record.engine != nil else { return lock.unlock() }
        let (completion, task) = (record.completion, record.task)
        (record.completion, record.task) = (nil, nil)
        var told: [Observer] = []
        if outcome.reply.ending == .network {
            (record.entry.reachedNetwork, outcome.ticket) = (true, record)
        } else {
            (record.engine, outstanding[record.number]) = (nil, nil)
            (record.entry.reply, record.entry.explanation) = (outcome.reply, outcome.explanation)
            record.cost += outcome.reply.body.count
            for engine in [self] + outer {
                engine.journal.charge(record, outcome.reply.body.count)
                told += engine.observers.map(\.observer)
            }
        }
        let entry = record.entry
        lock.unlock()
        if !tells || outcome.explanation != nil { task?.cancel() }
        for observer in told { observer.onAnswer?(entry) }
        if tells { completion?(outcome) }
    }
}
#endif
