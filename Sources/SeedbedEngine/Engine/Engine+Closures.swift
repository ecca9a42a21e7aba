#if HAS_ENGINE
// Runs the closure of a stub that computes its response.
extension Engine {
    /// Runs a stub's closure with whatever task-local values it should have.
    package typealias Surround = @Sendable (@Sendable () async -> Void) async -> Void

    /// How many closures deep the current task is, where one closure makes a request that the next answers.
    @TaskLocal package static var closureDepth = 0
    /// The engine whose request the current task's closure answers.
    @TaskLocal package static var answering: Engine?

    package func surroundClosures(with surround: @escaping Surround) {
        routes.withLock { $0.closureSurround = surround }
    }

    func startClosure(of match: Match, toAnswer tracked: TrackedRequest) {
        journal.withLock { journal in
            guard let request = journal.request(ifOutstanding: tracked) else { return }
            // The request's timeout is running, and a suite may have hundreds of tests waiting for the pool.
            tracked.task = Task.detached(priority: .userInitiated) {
                let (surround, waiting) = self.routes.withLock { ($0.closureSurround, $0.beginClosure(of: match.stub)) }
                defer { self.routes.withLock { $0.endClosure(of: match.stub) } }
                await Self.$closureDepth.withValue(request.closureDepth + 1) {
                    await surround {
                        await self.runClosure(of: match, for: request, waiting: waiting, toAnswer: tracked)
                    }
                }
            }
        }
    }

    /// - Parameter waiting: How many other calls of the stub's closure are under way.
    private func runClosure(of match: Match, for request: StubRequest, waiting: Int, toAnswer tracked: TrackedRequest)
        async
    {
        guard let closure = match.response.responder.replacement(for: request) else { return }
        let site = match.stub.stub.pattern.site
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
            routes.withLock { $0.applyStates(of: next.response, ownerDepth: match.ownerDepth) }
            answer(tracked, from: next)
        } catch {
            guard !Task.isCancelled else { return }
            hand(failure("The closure of \(match.label) failed for \(request): \(error)", at: site), to: tracked)
        }
    }

    /// Why the closure seems to be calling itself through its own requests, if it does. The depth is a task-local value,
    /// which a dispatch queue loses, so a very large number of waiting closures also counts.
    private static func signOfLoop(depth: Int, waiting: Int) -> String? {
        if depth >= Limits.closureDepth { return "its closure's requests lead back to it, \(Limits.closureDepth) deep" }
        guard waiting >= Limits.waitingClosures else { return nil }
        return "\(Limits.waitingClosures) of its closures are waiting, as when their requests lead back to it"
    }
}

extension Routes {
    /// Counts a call of a stub's closure, and returns how many others are under way.
    fileprivate func beginClosure(of stub: InstalledStub) -> Int {
        defer { stub.runningClosures += 1 }
        return stub.runningClosures
    }

    fileprivate func endClosure(of stub: InstalledStub) { stub.runningClosures -= 1 }
}

extension Limits {
    /// Closures that each make a request which another closure answers.
    static let closureDepth = 20
    /// Calls of one stub's closure that are under way at once.
    static let waitingClosures = 1000
}
#endif
