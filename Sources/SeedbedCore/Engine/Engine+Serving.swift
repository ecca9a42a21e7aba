#if HAS_ENGINE
extension Engine {
    /// How a server's engine differs from others. Its policy is its own, whatever its stubs say.
    package struct Serving: Sendable {
        /// Whether a request may go on to the network.
        let forwards: Bool
        /// Makes of a stub's answer what the client gets, such as the range that it asked for.
        let adapt: @Sendable (ResponsePlan, StubRequest) -> ResponsePlan

        package init(forwards: Bool, adapt: @escaping @Sendable (ResponsePlan, StubRequest) -> ResponsePlan) {
            self.forwards = forwards
            self.adapt = adapt
        }
    }
}
#endif
