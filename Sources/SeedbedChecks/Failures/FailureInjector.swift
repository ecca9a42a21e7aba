import SeedbedEngine

/// Makes one request fail, by a rule that goes before all others. It lists the other requests.
final class FailureInjector: Injector {
    private struct State {
        var requests = RequestGroups<Void>()
        var excepted = RequestGroups<Void>()
        var failedURL: String?
        var timesMet = 0
    }

    private let failure: NetworkFailure?
    private let excepted: [Matcher]
    private let isLasting: Bool
    private let state = Locked(State())

    init(_ failure: NetworkFailure?, excepted: [Matcher], isLasting: Bool) {
        self.failure = failure
        self.excepted = excepted
        self.isLasting = isLasting
    }

    var timesMet: Int { state.withLock { $0.timesMet } }
    /// What the run has asked for, apart from the request that fails and the exceptions.
    var requests: RequestGroups<Void> { state.withLock { $0.requests } }
    var exceptedRequests: [RequestTarget] { state.withLock { $0.excepted.all.map { $0[0].target } } }

    var offer: String {
        let asked = requests.all.prefix(10).map { $0[0].target.description }.joined(separator: ", ")
        return asked.isEmpty ? "The app made no request that could fail." : "The app asked for \(asked)."
    }

    func install(in engine: Engine) throws {
        var rule = failure?.kind.rule ?? .offline
        rule.stub.times = isLasting ? TestRun.endless : rule.stub.times ?? rule.stub.responses.count
        rule.pattern.source = .named(failure?.description ?? "")
        rule.picks = { self.picks($0, answeredBy: $1) }
        rule.onUse = { self.state.withLock { $0.timesMet += 1 } }
        var stubs = Stubs()
        stubs.rules = [rule]
        try engine.add(stubs)
    }

    private func picks(_ request: StubRequest, answeredBy stubs: [InstalledStub]) -> Bool {
        let isExcepted = excepted.contains { $0.excepts(request) }
        return state.withLock { state in
            if isExcepted {
                state.excepted.add(request, answeredBy: stubs, note: ())
                return false
            }
            guard failure?.target.includes(request, answeredBy: stubs) == true else {
                state.requests.add(request, answeredBy: stubs, note: ())
                return false
            }
            state.failedURL = state.failedURL ?? request.url
            return state.failedURL == request.url
        }
    }
}
