#if HAS_ENGINE
// From a stub's response to an outcome, through its gates and its responder. None of it holds the lock.
extension Engine {
    /// The outcome, or `nil` if a gate or a closure comes first.
    func outcome(for request: StubRequest, from match: Match) -> Outcome? {
        var response = match.response
        if let pace = match.addedPace { response.reply.slow(by: pace) }
        let site = match.stub.stub.pattern.site
        if let defect = match.stub.defect { return .failure("\(request) failed: \(defect)") }
        if let obstacle = request.obstacle { return failure(of: request, against: obstacle, at: site) }
        let needsHiddenBody = request.isBodyHidden && response.responder.readsBody
        if let problem = needsHiddenBody ? request.hiddenBodyMessage : match.bodyProblem {
            note(problem, at: site, isMiss: true)
            return .failure(problem)
        }
        guard response.gates.isEmpty, response.responder.replacement(for: request) == nil else { return nil }
        do {
            let outcome = Outcome(try response.responder.answer(request, as: response), answerer: match.label)
                .revalidated(by: request)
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
        lock.withLock {
            guard tracked.engine != nil else { return }
            let (surround, request) = (closureSurround, tracked.entry.request)
            // The request's timeout is running, and a suite may have hundreds of tests waiting for the pool.
            tracked.task = Task.detached(priority: .userInitiated) {
                await Self.$closureDepth.withValue(request.closureDepth + 1) {
                    await surround { await self.runClosure(of: match, for: request, toAnswer: tracked) }
                }
            }
        }
    }

    /// Fails the request, and the test at the stub's line.
    func failure(_ text: String, at site: CallSite?) -> Outcome {
        let message = printable(text, keepingLines: true)
        note(message, at: site)
        return .failure(message)
    }

    /// Fails a request that is no miss, but that its door cannot answer. A test must not take that for the app's error.
    func failure(of request: StubRequest, against obstacle: String, at site: CallSite?) -> Outcome {
        note(obstacle, at: site)
        return .failure(obstacle)
    }

    private func answer(_ tracked: TrackedRequest, from match: Match) {
        guard let request = lock.withLock({ tracked.engine == nil ? nil : tracked.entry.request }) else { return }
        guard let outcome = outcome(for: request, from: match) else { return wait(for: match, toAnswer: tracked) }
        hand(outcome, to: tracked)
    }

    private func runClosure(of match: Match, for request: StubRequest, toAnswer tracked: TrackedRequest) async {
        guard let closure = match.response.responder.replacement(for: request) else { return }
        let site = match.stub.stub.pattern.site
        let waiting = lock.withLock {
            match.stub.runningClosures += 1
            return match.stub.runningClosures - 1
        }
        defer { lock.withLock { match.stub.runningClosures -= 1 } }
        if let sign = Self.signOfLoop(depth: request.closureDepth, waiting: waiting) {
            let message =
                "\(match.label) cannot answer \(request): \(sign); to ask the real server, use network() and "
                + "patching(json:)"
            return hand(failure(message, at: site), to: tracked)
        }
        do {
            var next = match
            next.response = try await Self.$answering.withValue(self) { try await closure() }.inCharset
            try next.response.validate()
            lock.withLock { applyStates(of: next.response, owner: match.owner) }
            answer(tracked, from: next)
        } catch {
            guard !Task.isCancelled else { return }
            hand(failure("The closure of \(match.label) failed for \(request): \(error)", at: site), to: tracked)
        }
    }

    /// A request's depth is lost where its caller cannot be seen, as on a dispatch queue. Then only their number tells.
    private static func signOfLoop(depth: Int, waiting: Int) -> String? {
        if depth >= Limits.closureDepth { return "its closure's requests lead back to it, \(Limits.closureDepth) deep" }
        guard waiting >= Limits.waitingClosures else { return nil }
        return "\(Limits.waitingClosures) of its closures are waiting, as when their requests lead back to it"
    }
}

extension Limits {
    /// Closures that each make a request which another closure answers.
    static let closureDepth = 20
    /// Calls of one stub's closure that are under way at once.
    static let waitingClosures = 1000
}
#endif
