#if HAS_ENGINE
import SeedbedEngine

/// Fails a request that belongs to no scope, and the test that made it if that is known.
///
/// Such a request is never answered from a scope's stubs, as it may be another test's.
final class StrayRefusal: StubSource {
    private static let waysIn =
        "Make the session inside the test, use Task { } in place of Task.detached or a dispatch queue, or open the "
        + "scope with processWide: true in a .serialized suite."

    private let caller: Caller
    /// The scope in which the session was made.
    private let endedHome: Scope?

    init(caller: Caller, endedHome: Scope?) {
        self.caller = caller
        self.endedHome = endedHome
    }

    /// Whether a test will show the failure, so that it need not be printed.
    var failsATest: Bool { caller.test != nil }

    func resolve(_ request: StubRequest, completion: @escaping @Sendable (Outcome) -> Void) -> (any Ticket)? {
        guard !request.isProbe else {
            completion(.failure("\(request) belongs to no scope."))
            return nil
        }
        let suspects = Scope.open.filter { caller.test == nil || $0.test == caller.test?.id }
        for scope in suspects { scope.engine?.noteStray(request) }
        let claims = claims(on: request, among: suspects)
        for claim in claims { claim.scope.engine?.note(claim.message, at: nil) }
        let message = claims.first?.message ?? "\(request) failed: \(reason(testHasScope: !suspects.isEmpty))"
        if claims.isEmpty, let test = caller.test {
            test.fail(message) { completion(.failure(message)) }
        } else {
            completion(.failure(message))
        }
        return nil
    }

    private func reason(testHasScope: Bool) -> String {
        if let endedHome, endedHome.test == caller.test?.id || caller.test == nil { return endedHome.endMessage }
        if caller.test != nil, !testHasScope {
            return
                "the test has no stubs, and nothing reaches the real network unasked. Call withStubs, give the test "
                + "the .stubs trait, or in XCTest call useStubs. For the real network, give those "
                + "Stubs(unmatched: .network)."
        }
        return
            "it belongs to no scope. \(origin) \(Self.waysIn) To let it reach its server, list the host in "
            + "\(RealHosts.variable)."
    }

    private var origin: String {
        caller.isKnown
            ? "It came from a detached task, a dispatch queue or the app's start-up, through a session that no test "
                + "with an open scope has made."
            : "Seedbed could not see which task made it, and no test with an open scope has made its session."
    }

    /// The scopes that have a stub for the request. A stub that inner scopes share counts for the outermost.
    private func claims(on request: StubRequest, among scopes: [Scope]) -> [(scope: Scope, message: String)] {
        var seen: Set<ObjectIdentifier> = []
        return scopes.compactMap { scope in
            guard let stub = scope.engine?.match(request), seen.insert(ObjectIdentifier(stub)).inserted else {
                return nil
            }
            let message =
                "\(request) failed: the stub \(stub.stub) matches it, but the request belongs to no scope and may be "
                + "another test's. \(origin) \(Self.waysIn)"
            return (scope, message)
        }
    }
}
#endif
