import SeedbedEngine

extension StubNetwork {
    /// The states that are set, by responses or by the test.
    public var states: Set<String> { engine.setStates }

    /// Sets a state, which turns on the stubs that ask for it with `when`.
    ///
    /// ```swift
    /// try network.stub(.get("/me").when("expired").status(401))
    /// network.set(state: "expired")
    /// ```
    public func set(state: String) { engine.set(state: state) }

    /// Clears a state, whether a response or the test set it.
    public func clear(state: String) { engine.clear(state: state) }
}
