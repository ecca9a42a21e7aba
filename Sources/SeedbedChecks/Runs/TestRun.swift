import SeedbedEngine

/// Puts a run's trial into effect. In the first run, which has none, it only watches.
protocol Injector: Sendable {
    func install(in engine: Engine) throws
    /// How many requests have met the trial.
    var timesMet: Int { get }
    /// A sentence on what the run offered to try, for a `SEEDBED_FAILURE` that names none of it.
    var offer: String { get }
}

/// One run of a test or a command: the first, which lists the requests, or one with a failure or a variation.
package final class TestRun: Sendable {
    /// Something that failed in the run.
    struct Complaint {
        let text: String
        let place: (fileName: String, line: Int)?
        /// Whether the test's framework has already shown it as a failure.
        let isShown: Bool
    }

    private struct State {
        /// The requests that had no stub. In a run with a trial, only those after it count.
        var misses: Set<[String?]> = []
        var newMisses: [StubRequest] = []
        var complaints: [Complaint] = []
        /// Only the first run keeps it.
        var engine: Engine?
    }

    /// After this many retries the app is taken to retry for ever, and the failure is lifted so that the run can end.
    static let endless = 100

    /// `nil` in the first run.
    package let trial: (any Trial)?
    private let injector: any Injector
    /// Whether `SEEDBED_FAILURE` names it.
    private let isChosen: Bool
    /// The misses of the first run, which no trial has caused.
    private let usualMisses: Set<[String?]>?
    private let state = Locked(State())

    init(_ trial: (any Trial)?, injector: any Injector, after first: TestRun?) {
        self.trial = trial
        self.injector = injector
        isChosen = trial != nil && first == nil
        usualMisses = first?.state.withLock { $0.misses }
    }

    /// What the test's body is told.
    package var failure: NetworkFailure? { trial as? NetworkFailure }
    /// What the test's body is told. A trickled answer has the same bytes, so the body is to expect what it did at first.
    package var variation: NetworkVariation? { (trial as? NetworkVariation).flatMap { $0.kind == .trickle ? nil : $0 } }

    /// Installs this run's trial on a new network, before the app has made a request.
    package func start(on network: StubNetwork) throws {
        try injector.install(in: network.engine)
        // Only the first run may record. What a failure or a variation leads to must not reach the real server.
        if trial != nil, network.engine.recorderName != nil { try network.engine.add(Stubs(unmatched: .fail)) }
        network.run.exchange(self)
        if trial == nil { state.withLock { $0.engine = network.engine } }
        network.engine.observe(
            Engine.Observer(onRequest: { [weak self, weak network] entry in
                if self?.noteIfMiss(entry) == true, self?.variation != nil { network?.allowMisses() }
            }))
    }

    /// Takes something that has failed. Only the first few count, as the others tend to follow from them.
    package func complain(_ text: String, inFile fileName: String? = nil, line: Int? = nil, isShown: Bool = false) {
        let place = fileName.flatMap { name in line.map { (fileName: name, line: $0) } }
        state.withLock { state in
            guard state.complaints.count < 3, !state.complaints.contains(where: { $0.text == text }) else { return }
            state.complaints.append(Complaint(text: text, place: place, isShown: isShown))
        }
    }

    // MARK: What came of it

    var complaints: [Complaint] { state.withLock { $0.complaints } }

    /// The first run's requests and answers.
    var journal: [JournalEntry] { state.withLock { $0.engine }?.history.entries ?? [] }

    package var wasMet: Bool { injector.timesMet > 0 }

    /// Whether a changed answer has led to a request with no stub. What follows then is no fault of the app or the test.
    package var isExcused: Bool { variation != nil && !spoilingMisses.isEmpty }

    /// A miss gives the app no answer, so it cannot be why a variation could not be decoded. It is then most likely the
    /// app's report of that error.
    private var spoilingMisses: [StubRequest] {
        state.withLock { state in
            variation != nil && state.complaints.contains { $0.text.contains("DecodingError") } ? [] : state.newMisses
        }
    }

    /// Set if the app would not stop asking.
    package var endlessRetry: String? {
        injector.timesMet < Self.endless ? nil : "the app asked \(Self.endless) times and did not give up"
    }

    /// Why the run says nothing of how the app takes the trial, if so.
    package var doubt: String? {
        let noun = failure == nil ? "variation" : "failure"
        guard wasMet else { return "the \(noun) was never met, as the app did not make that request" }
        let misses = spoilingMisses.map(\.description).joined(separator: " and ")
        return misses.isEmpty ? nil : "a stub is lacking for \(misses), which the app asked for after the \(noun)"
    }

    /// Set if this is the run that `SEEDBED_FAILURE` names, and no request has met its trial.
    package var unknownName: String? {
        guard let trial, isChosen, !wasMet else { return nil }
        let lack =
            failure == nil ? "variation of this run, so nothing changed" : "request of this run, so nothing failed"
        return "\(trial.assignment) names no \(lack). \(injector.offer)"
    }

    /// Returns whether it is a miss that the trial has led to.
    private func noteIfMiss(_ entry: JournalEntry) -> Bool {
        guard entry.stub == nil, trial == nil || wasMet else { return false }
        let key = RequestTarget(entry.request, answeredBy: []).key
        let isUsual = usualMisses?.contains(key) ?? entry.reachedNetwork
        state.withLock { state in
            guard state.misses.insert(key).inserted, !isUsual, state.newMisses.count < 3 else { return }
            state.newMisses.append(entry.request)
        }
        return !isUsual
    }
}
