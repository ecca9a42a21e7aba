import SeedbedCore

extension Reporter {
    /// Like `run`, and shows the traffic of `network` if the test fails meanwhile, for whatever reason.
    package static func run<Value>(
        watching network: StubNetwork, _ body: () throws -> Value, then end: () -> [Failure]
    ) throws -> Value {
        guard let bridge else { return try run(body, then: end) }
        return try bridge.watch(network) { try run(body, then: end) }
    }

    /// The same for a body that suspends.
    package static func run<Value>(
        watching network: StubNetwork, isolation: isolated (any Actor)?, _ body: () async throws -> Value,
        then end: () async -> [Failure]
    ) async throws -> Value {
        guard let bridge else { return try await run(isolation: isolation, body, then: end) }
        return try await bridge.watch(network, isolation: isolation) {
            try await run(isolation: isolation, body, then: end)
        }
    }
}
