#if HAS_ENGINE
import Foundation

// From a stub's response to an outcome, through its gates and its responder. None of it holds the lock.
extension Engine {
    enum Step {
        case done(Outcome)
        case wait(for: ResponseGate)
        case compute(@Sendable () async throws -> StubResponse)
    }

    /// What comes next for a request.
    func step(for request: StubRequest, in turn: Turn) -> Step {
        if let defect = turn.stub.defect { return .done(.failure("\(request) failed: \(defect)")) }
        let response = turn.response
        let needsHiddenBody = request.isBodyHidden && response.responder.readsBody
        if let problem = needsHiddenBody ? request.hiddenBodyMessage : turn.bodyProblem {
            note(problem, at: turn.stub.stub.pattern.site, isMiss: true)
            return .done(.failure(problem))
        }
        if let gate = response.gates.first { return .wait(for: gate) }
        do {
            switch try response.responder.answer(request, as: response) {
            case .now(_, then: .upstream) where serving?.forwards == false:
                let reason =
                    "The stub \(turn.label) passes this request to the network, but the server has no proxy to send it to."
                return .done(Outcome(ResponsePlan(status: 502, explaining: reason), answerer: turn.label))
            case .now(let plan, let sequel):
                return .done(Outcome(serving?.adapt(plan, request) ?? plan, then: sequel, answerer: turn.label))
            case .later where request.closureDepth >= Limits.closureDepth:
                throw SeedbedError.invalid(
                    "its closure's requests lead back to it, \(Limits.closureDepth) deep; to ask the real server, use "
                        + "network() and patching(json:)")
            case .later(let compute):
                return .compute(compute)
            }
        } catch {
            return .done(failure("\(turn.label) cannot answer \(request): \(error)", in: turn))
        }
    }

    /// Carries out a step for a request that is in the journal, and whose door waits.
    func take(_ step: Step, for tracked: TrackedRequest, in turn: Turn) {
        let request = lock.withLock { tracked.entry.request }
        switch step {
        case .done(let outcome):
            hand(outcome, to: tracked)
        case .wait(let gate):
            var next = turn
            next.response.gates.removeFirst()
            gate.whenOpen { [next, weak tracked] in
                guard let tracked, self.lock.withLock({ tracked.engine != nil }) else { return }
                self.take(self.step(for: request, in: next), for: tracked, in: next)
            }
        case .compute(let compute):
            lock.withLock {
                guard tracked.engine != nil else { return }
                let surround = closureSurround
                // The request's timeout is running, and a suite may have hundreds of tests waiting for the pool.
                tracked.task = Task.detached(priority: .userInitiated) {
                    await Self.$closureDepth.withValue(request.closureDepth + 1) {
                        await surround { await self.run(compute, for: tracked, request: request, in: turn) }
                    }
                }
            }
        }
    }

    private func run(
        _ compute: @Sendable () async throws -> StubResponse, for tracked: TrackedRequest, request: StubRequest,
        in turn: Turn
    ) async {
        do {
            var next = turn
            next.response = try await compute().joined
            try next.response.validate()
            lock.withLock { applyStates(of: next.response, owner: turn.owner) }
            take(step(for: request, in: next), for: tracked, in: next)
        } catch {
            guard !Task.isCancelled else { return }
            hand(failure("The closure of \(turn.label) failed for \(request): \(error)", in: turn), to: tracked)
        }
    }

    /// Fails the request, and the test at the stub's line.
    private func failure(_ text: String, in turn: Turn) -> Outcome {
        let message = printable(text, keepingLines: true)
        note(message, at: turn.stub.stub.pattern.site)
        return .failure(message)
    }
}

extension Limits {
    /// Closures that each make a request which another closure answers.
    static let closureDepth = 20
}
#endif
