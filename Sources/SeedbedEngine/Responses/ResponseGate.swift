#if HAS_ENGINE
/// Holds responses back until the test lets them go, so that it can look at a loading state.
///
/// ```swift
/// let gate = ResponseGate()
/// try network.stub(.get("/posts").json("[]").held(by: gate))
/// // Check the spinner.
/// gate.release()
/// ```
public final class ResponseGate: Sendable {
    /// What waits at the gate, or `nil` once it is open.
    private let waiting = Locked<[@Sendable () -> Void]?>([])

    /// Makes a closed gate.
    public init() {}

    /// Lets the held responses go, and every later one.
    public func release() {
        for action in waiting.exchange(nil) ?? [] { action() }
    }

    func whenOpen(_ action: @escaping @Sendable () -> Void) {
        if waiting.withLock({ $0?.append(action) }) == nil { action() }
    }
}

extension ResponseBuilder {
    /// Keeps the response back until `gate` is released, and every other gate that it was given. It needs a scope, a
    /// live launch or a server.
    public func held(by gate: ResponseGate) -> Self { changing { $0.gates.append(gate) } }
}
#endif
