#if HAS_ENGINE
// From a stub's response to an outcome, through its gates and its responder.
extension Engine {
    /// The outcome, or `nil` if a gate or a closure comes first.
    func outcome(for request: StubRequest, from match: Match) -> Outcome? {
        var response = match.response
        if let pace = match.addedPace { response.reply.slow(by: pace) }
        let site = match.stub.stub.pattern.site
        if let defect = match.stub.defect { return .failure("\(request) failed: \(defect)") }
        if let reason = request.reasonToFail { return failure(fromDoor: reason, at: site) }
        let needsHiddenBody = request.isBodyHidden && response.responder.readsBody
        if let problem = needsHiddenBody ? request.hiddenBodyMessage : match.bodyProblem {
            note(problem, at: site, isMiss: true)
            return .failure(problem)
        }
        guard response.gates.isEmpty, response.responder.replacement(for: request) == nil else { return nil }
        do {
            let given = Outcome(try response.responder.answer(request, as: response), answerer: match.label)
            let outcome = edited(given.revalidated(by: request), to: request, from: match)
            return serving?.adapted(outcome, to: request) ?? outcome
        } catch {
            return failure("\(match.label) cannot answer \(request): \(error)", at: site)
        }
    }

    /// Waits for the response's first gate, or runs its closure, for a request that is in the journal.
    func wait(for match: Match, toAnswer tracked: TrackedRequest) {
        if let gate = match.response.gates.first {
            var next = match
            next.response.gates.removeFirst()
            return gate.whenOpen { [next, weak tracked] in
                if let tracked { self.answer(tracked, from: next) }
            }
        }
        startClosure(of: match, toAnswer: tracked)
    }

    /// Fails the request, and the test at the stub's line.
    func failure(_ text: String, at site: CallSite?) -> Outcome {
        let message = printable(text, keepingLines: true)
        note(message, at: site)
        return .failure(message)
    }

    /// Fails a request that its door cannot answer. The test fails too, or it would seem that the app had made an error.
    func failure(fromDoor reason: String, at site: CallSite?) -> Outcome {
        note(reason, at: site)
        return .failure(reason)
    }

    func answer(_ tracked: TrackedRequest, from match: Match) {
        guard let request = journal.withLock({ $0.request(ifOutstanding: tracked) }) else { return }
        guard let outcome = outcome(for: request, from: match) else { return wait(for: match, toAnswer: tracked) }
        hand(outcome, to: tracked)
    }
}
#endif
