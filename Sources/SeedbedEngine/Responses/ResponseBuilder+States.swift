#if HAS_ENGINE
extension ResponseBuilder {
    /// Sets a state when this response is chosen, which turns on the stubs that ask for it with `when`.
    ///
    /// ```swift
    /// Stub.post("/login").setting("signed in")
    /// ```
    public func setting(_ state: String) -> Self { changing { $0.setStates.append(state) } }

    /// Clears a state when this response is chosen.
    public func clearing(_ state: String) -> Self {
        changing {
            $0.setStates.removeAll { $0 == state }
            $0.clearedStates.append(state)
        }
    }
}
#endif
