import SeedbedEngine

/// One run of a test or a command: the first, which lists the requests, or one in which a request fails.
package final class FailureRun: Sendable {
    /// The first thing that failed in a test.
    struct Complaint {
        let text: String
        let place: (fileName: String, line: Int)?
    }

    private struct State {
        /// In the order of their first requests.
        var targets: [FailureTarget] = []
        var known: Set<[String?]> = []
        /// What answered each method and path.
        var answerers: [[String]: Set<String?>] = [:]
        var failedURL: String?
        var timesMet = 0
        /// The requests that had no stub. In a run with a failure, only those after it count.
        var misses: Set<[String?]> = []
        var newMisses: [StubRequest] = []
        var complaint: Complaint?
    }

    /// After this many retries the app is taken to retry for ever, and the failure is lifted so that the run can end.
    private static let endless = 100

    /// `nil` in the first run.
    package let failure: NetworkFailure?
    private let excepted: [Matcher]
    private let isLasting: Bool
    /// Whether `SEEDBED_FAILURE` names it.
    private let isChosen: Bool
    /// The misses of the first run, which no failure has caused.
    private let usualMisses: Set<[String?]>?
    private let state = Locked(State())

    init(_ failure: NetworkFailure?, excepted: [Matcher], isLasting: Bool, after first: FailureRun?) {
        self.failure = failure
        self.excepted = excepted
        self.isLasting = isLasting
        isChosen = failure != nil && first == nil
        usualMisses = first?.state.withLock { $0.misses }
    }

    /// Installs this run's failure on a new network, before the app has made a request.
    package func start(on network: StubNetwork) throws {
        var rule = (failure?.kind.rule ?? .offline).times(isLasting ? Self.endless : 1)
        rule.pattern.source = .named(failure?.description ?? "")
        rule.picks = { self.picks($0, answeredBy: $1) }
        rule.onUse = { self.state.withLock { $0.timesMet += 1 } }
        var stubs = Stubs()
        stubs.rules = [rule]
        try network.engine.add(stubs)
        network.failureRun.exchange(self)
        network.engine.observe(Engine.Observer(onRequest: { self.noteIfMiss($0) }))
    }

    /// Takes what the test's framework has recorded. Only the first counts, as the others tend to follow from it.
    package func complain(_ text: String, inFile fileName: String? = nil, line: Int? = nil) {
        let place = fileName.flatMap { name in line.map { (fileName: name, line: $0) } }
        state.withLock { $0.complaint = $0.complaint ?? Complaint(text: text, place: place) }
    }

    // MARK: What came of it

    var complaint: Complaint? { state.withLock { $0.complaint } }

    package var wasMet: Bool { state.withLock { $0.timesMet > 0 } }

    /// The first few requests without a stub that the failure led to.
    package var newMisses: [StubRequest] { state.withLock { $0.newMisses } }

    /// Set if the app would not stop asking.
    package var endlessRetry: String? {
        state.withLock { $0.timesMet } < Self.endless ? nil : "the app asked \(Self.endless) times and did not give up"
    }

    /// Why the run says nothing of how the app takes the failure, if so.
    package var doubt: String? {
        guard wasMet else { return "the failure was never met, as the app did not make that request" }
        let misses = newMisses.map(\.description).joined(separator: " and ")
        return misses.isEmpty ? nil : "a stub is lacking for \(misses), which the app asked for after the failure"
    }

    /// Set if this is the run that `SEEDBED_FAILURE` names, and no request has failed in it.
    package var unknownName: String? {
        guard let failure, isChosen, !wasMet else { return nil }
        let asked = targets.prefix(10).map(\.description).joined(separator: ", ")
        return "\(failure.assignment) names no request of this run, so nothing failed. "
            + (asked.isEmpty ? "The app made no request that could fail." : "The app asked for \(asked).")
    }

    /// What the run has asked for, apart from the request that fails.
    var targets: [FailureTarget] {
        state.withLock { state in
            state.targets.map { found in
                var target = found
                if state.answerers[[target.method, target.steadyPath]]?.count == 1 { target.source = nil }
                return target
            }
        }
    }

    // MARK: Watching

    private func picks(_ request: StubRequest, answeredBy stubs: [InstalledStub]) -> Bool {
        // A request that only might be left out is tried.
        if excepted.contains(where: { (try? $0.verdict(on: request)) == .match }) { return false }
        return state.withLock { state in
            if failure?.target.includes(request, answeredBy: stubs) == true {
                state.failedURL = state.failedURL ?? request.url
                return state.failedURL == request.url
            }
            let target = FailureTarget(request, answeredBy: stubs)
            if state.known.insert([target.method, target.answerer]).inserted { state.targets.append(target) }
            state.answerers[[target.method, target.steadyPath], default: []].insert(target.answerer)
            return false
        }
    }

    private func noteIfMiss(_ entry: JournalEntry) {
        guard entry.stub == nil, failure == nil || wasMet else { return }
        let key = [entry.request.method, FailureTarget(entry.request, answeredBy: []).answerer]
        let isUsual = usualMisses?.contains(key) ?? entry.reachedNetwork
        state.withLock { state in
            guard state.misses.insert(key).inserted, !isUsual, state.newMisses.count < 3 else { return }
            state.newMisses.append(entry.request)
        }
    }
}
