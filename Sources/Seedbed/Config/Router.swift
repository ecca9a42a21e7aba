#if HAS_ENGINE
import SeedbedCore

/// Everything that a request needs from the launch or the scope that it belongs to.
struct Backend: Sendable {
    let source: any StubSource
    let cookies: CookieJar
    let logs: Bool
    /// Whether Seedbed's own failures go to standard error. A scope tells its test instead.
    let printsFailures: Bool
}

/// Picks the backend for each request of one session.
struct Router: Sendable {
    private let launch: Backend?
    private let hasScopes: Bool
    /// The scope in which the session was obtained.
    private let home: Scope?

    init(launch: Backend?, hasScopes: Bool) {
        self.launch = launch
        self.hasScopes = hasScopes
        home = hasScopes ? Scope.current ?? Scope.processWide : nil
    }

    /// `nil` if the request is none of Seedbed's business.
    func backend(in current: Scope? = Scope.current) -> Backend? {
        guard hasScopes else { return launch }
        if let current { return current.backend }
        if let home, !home.isProcessWide { return home.backend }
        // A singleton that one serial test made goes on to serve the next. Between the two, its requests fail.
        return (Scope.processWide ?? home)?.backend ?? launch
    }
}
#endif
