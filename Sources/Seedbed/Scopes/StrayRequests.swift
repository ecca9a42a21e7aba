#if HAS_ENGINE
import SeedbedCore

/// Deals with requests that belong to no scope while a scope with `unmatched: .fail` is open.
///
/// Such a request is never answered from a scope's stubs, as it may be another test's.
package enum StrayRequests {
    private struct State {
        var isInTestTask: @Sendable () -> Bool = { false }
        var refusesAll = false
        var serverPorts: Set<UInt16> = []
        var warnedHosts: Set<String> = []
    }

    private static let state = Locked(State())

    private static let waysOut =
        "Obtain the session inside the test and pass it on, use Task { } in place of Task.detached or a dispatch "
        + "queue, or open the scope with processWide: true in a .serialized suite."

    static var isInTestTask: Bool { state.withLock { $0.isInTestTask }() }

    /// Says how to tell whether the current task is a test's own.
    package static func recognizeTests(by probe: @escaping @Sendable () -> Bool) {
        state.withLock { $0.isInTestTask = probe }
    }

    /// From now on every stray request fails, and not only one that a stub matches.
    static func refuseAll() { state.withLock { $0.refusesAll = true } }

    /// Notes a stub server of this process. A request to it may always go ahead.
    package static func addServer(port: UInt16) { state.withLock { _ = $0.serverPorts.insert(port) } }
    package static func removeServer(port: UInt16) { state.withLock { _ = $0.serverPorts.remove(port) } }

    static func isForOwnServer(_ url: URL?) -> Bool {
        guard let url, ["127.0.0.1", "localhost"].contains(url.host?.lowercased()),
            let port = url.port.flatMap(UInt16.init(exactly:))
        else { return false }
        return state.withLock { $0.serverPorts.contains(port) }
    }

    /// The backend that fails a stray request, or `nil` if it goes on as it would with no scope open.
    ///
    /// - Parameters:
    ///   - caller: Who makes the request.
    ///   - describe: Gives the request.
    ///   - isRefusedAnyway: Whether it fails for another reason, so that there is nothing to warn of.
    static func backend(for caller: Caller, request describe: () -> StubRequest, isRefusedAnyway: Bool) -> Backend? {
        let refusesAll = state.withLock { $0.refusesAll }
        guard refusesAll || !caller.isTestWithoutScope else { return nil }
        let failing = Scope.open.filter { $0.engine?.policy == .fail }
        guard let latest = failing.last else { return nil }
        let request = describe()
        guard !isForOwnServer(URL(string: request.url)) else { return nil }
        let claims = caller.isTestWithoutScope ? [] : claims(on: request, among: failing)
        if let first = claims.first {
            return Backend { request in
                for claim in claims { claim.scope.engine?.note("\(request) failed: \(claim.reason)", at: nil) }
                return first.reason
            }
        }
        if refusesAll {
            return Backend { _ in
                "it belongs to no scope, while all sessions are intercepted and the scope at \(latest.site) allows "
                    + "no request to reach the network. \(waysOut)"
            }
        }
        if !isRefusedAnyway { warnOnce(of: request, whileOpen: latest) }
        return nil
    }

    /// The scopes that have a stub for the request. A stub that inner scopes share counts for the outermost.
    private static func claims(on request: StubRequest, among scopes: [Scope]) -> [(scope: Scope, reason: String)] {
        var seen: Set<ObjectIdentifier> = []
        return scopes.compactMap { scope in
            guard let stub = scope.engine?.match(request), seen.insert(ObjectIdentifier(stub)).inserted else {
                return nil
            }
            let reason =
                "the stub \(stub.stub) matches it, but the request belongs to no scope and may be another test's. It "
                + "came from a detached task or a dispatch queue, through a session that was not obtained in the "
                + "scope. \(waysOut)"
            return (scope, reason)
        }
    }

    private static func warnOnce(of request: StubRequest, whileOpen scope: Scope) {
        let host = NormalURL(request.url)?.host ?? ""
        guard state.withLock({ $0.warnedHosts.insert(host).inserted }) else { return }
        warn(
            "\(request) belongs to no scope, so the scope at \(scope.site) does not hold it back. Further requests to "
                + "\(shortened(host)) get no warning. \(waysOut)")
    }
}
#endif
