#if HAS_ENGINE
extension Engine {
    /// How a server's engine differs from others. Its policy is its own, whatever its stubs say.
    package struct Serving: Sendable {
        /// Whether a request may go on to the network.
        let forwards: Bool
        /// Makes of a stub's answer what the client gets, such as the range that it asked for.
        let adapt: @Sendable (Reply, StubRequest) -> Reply

        package init(forwards: Bool, adapt: @escaping @Sendable (Reply, StubRequest) -> Reply) {
            self.forwards = forwards
            self.adapt = adapt
        }

        func adapted(_ given: Outcome, to request: StubRequest) -> Outcome {
            guard given.alteration != nil && !forwards else { return given.changingReply { adapt($0, request) } }
            let reason =
                "The stub \(given.answerer) passes this request to the network, but the server has no proxy to send it to."
            var outcome = given
            outcome.kind = .reply(Reply(status: 502, explaining: reason))
            return outcome
        }
    }
}
#endif
