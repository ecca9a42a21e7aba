#if HAS_ENGINE
import SeedbedCore

/// Foundation's own WebSocket task, as the protocol door meets it. A protocol can fail one, but not serve it.
struct ConcreteSocket {
    /// How long to wait for a test's process. A stub's gate may keep the answer back for good.
    private static let patienceSeconds = 5.0

    private let handshake: StubRequest

    /// `nil` for a request that is no WebSocket's. Apple's platforms give the handshake an `http` or `https` URL.
    init?(_ request: URLRequest) {
        let upgrade = request.value(forHTTPHeaderField: Header.upgrade.name)
        guard
            upgrade?.equalsIgnoringCase(Header.upgrade.value) == true || request.url?.absoluteString.isSocketURL == true
        else { return nil }
        handshake = request.handshake
    }

    static let problem =
        "is a task of a concrete URLSession, which cannot be stubbed. Open it with "
        + "Config.urlSession.webSocketTask(with:), or point it at a StubServer."

    /// Whether the stubs keep it from the network, in which case the test fails too.
    ///
    /// It waits for their answer, since a socket that a protocol has taken cannot be given back.
    func isRefused(by router: Router?) -> Bool {
        guard let backend = router?.backend(for: Caller(), request: { handshake })
        else { return false }
        let answer = Locked<Outcome?>(nil)
        let answered = DispatchSemaphore(value: 0)
        let ticket = backend.source.resolve(handshake) { outcome in
            answer.exchange(outcome)
            answered.signal()
        }
        _ = answered.wait(timeout: .now() + Self.patienceSeconds)
        let outcome = answer.value
        // What a real task goes on to do cannot be seen.
        (outcome == nil ? ticket : outcome?.ticket)?.abandon()
        guard outcome?.alteration == nil else { return false }
        let problem = "The WebSocket to \(masked(url: handshake.url)) \(Self.problem)"
        if backend.printsFailures { warn(problem) }
        backend.source.complain(problem, isMiss: outcome?.isMiss == true)
        return true
    }
}
#endif
