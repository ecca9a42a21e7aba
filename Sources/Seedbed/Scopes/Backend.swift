#if HAS_ENGINE
import SeedbedEngine

/// Everything that a request needs from the launch or the scope that it belongs to.
///
/// It is `Sendable` because its one variable is a weak reference that is set once, in the initializer.
final class Backend: @unchecked Sendable {
    let source: any StubSource
    let cookies: CookieJar
    let responses = ResponseCache()
    /// Sends what a demo passes to the network, in place of the app's session.
    let demoClient: UpstreamClient?
    let logs: Bool
    /// Whether Seedbed's own failures go to standard error. A scope tells its test instead.
    let printsFailures: Bool
    /// The scope in which to run the request's callbacks.
    private(set) weak var scope: Scope?

    init(
        source: any StubSource, cookies: CookieJar, logs: Bool, printsFailures: Bool, scope: Scope? = nil,
        isDemo: Bool = false
    ) {
        demoClient = isDemo ? UpstreamClient() : nil
        self.source = source
        self.cookies = cookies
        self.logs = logs
        self.printsFailures = printsFailures
        self.scope = scope
    }

    /// A demo shares no cookie or credential with the app's real sessions.
    var isDemo: Bool { demoClient != nil }

    /// Whether it is for requests that belong to no scope.
    var refusesStrays: Bool { source is StrayRefusal }

    /// Whether a stub or a rule is there for the request. A live test decides that in its own process.
    func hasAnswer(for request: StubRequest) -> Bool {
        guard let engine = source as? Engine else { return true }
        return engine.match(request) != nil || engine.rules(for: request).answers
    }

    /// A backend that fails each request, with the reason that `explain` gives for it.
    convenience init(scope: Scope? = nil, refusing explain: @escaping @Sendable (StubRequest) -> String) {
        self.init(
            source: Refusal(explain: explain), cookies: CookieJar(isWatched: false), logs: false, printsFailures: true,
            scope: scope)
    }

    convenience init(refusing refusal: StrayRefusal) {
        self.init(
            source: refusal, cookies: CookieJar(isWatched: false), logs: false, printsFailures: !refusal.failsATest)
    }
}

private final class Refusal: StubSource {
    private let explain: @Sendable (StubRequest) -> String

    init(explain: @escaping @Sendable (StubRequest) -> String) { self.explain = explain }

    func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)? {
        completion(.failure("\(request) failed: \(explain(request))"))
        return nil
    }
}
#endif
