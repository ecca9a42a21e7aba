#if HAS_ENGINE
import SeedbedEngine

/// Picks the backend for each request of one session.
struct Router: Sendable {
    private let launch: Backend?
    private let hasScopes: Bool
    /// Whether the session has stubs of its own, and pays no heed to scopes or to a demo.
    private(set) var isStandalone = false
    /// Whether the session's maker never asked `Config` for it.
    var isIntercepted = false
    /// The scope in which the session was made.
    let home: Scope?
    /// The test in which the session was made.
    private let test: TestID?

    init(launch: Backend?, hasScopes: Bool) {
        self.launch = launch
        self.hasScopes = hasScopes
        home = hasScopes ? Scope.ofCaller ?? Scope.processWide : nil
        test = hasScopes ? TestID.current : nil
    }

    init(only backend: Backend) {
        self.init(launch: backend, hasScopes: false)
        isStandalone = true
    }

    /// Whether a test or its own stubs answer the session, and not only a demo that may start.
    var isAlwaysStubbed: Bool { hasScopes || launch != nil }

    /// `nil` if the request goes to the real session.
    ///
    /// - Parameters:
    ///   - caller: Who makes the request.
    ///   - describe: Gives the request. That is needed only if it has no scope.
    func backend(for caller: Caller, request describe: () -> StubRequest) -> Backend? {
        guard hasScopes else { return isStandalone ? launch : DemoSwitch.backend ?? launch }
        if let scope = caller.scope ?? scopeOfSession ?? Scope.processWide { return scope.backend }
        if home == nil, let demo = DemoSwitch.backend { return demo }
        let request = describe()
        if let launch, launch.hasAnswer(for: request) { return launch }
        guard StrayRequests.areRefused, !StrayRequests.mayGoOut(to: request.url) else { return launch }
        return Backend(refusing: StrayRefusal(caller: caller, endedHome: home))
    }

    /// The innermost open scope of the test in which the session was made, also if it opened after that.
    private var scopeOfSession: Scope? {
        // A singleton that was made in a process-wide scope goes on to serve the next such scope.
        Scope.innermost(below: home?.isOpen == true && home?.isProcessWide == false ? home : nil, of: test)
    }
}
#endif
