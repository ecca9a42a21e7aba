import SeedbedEngine

extension Reporter {
    /// Like `run`, and shows the traffic of `network` if the test fails meanwhile, for whatever reason.
    package static func run<Value>(
        watching network: StubNetwork, _ body: () throws -> Value, then end: @escaping @Sendable () -> [Failure]
    ) throws -> Value {
        guard let bridge else { return try run(body, then: end) }
        var result: Result<Value, any Error> = .failure(CancellationError())
        try bridge.watch(network) {
            try bridge.ensure(end) { result = .success(try run(body, then: end)) }
        }
        return try result.get()
    }

    /// The same for a body that suspends.
    package static func run<Value>(
        watching network: StubNetwork, isolation: isolated (any Actor)?, _ body: () async throws -> Value,
        then end: () async -> [Failure]
    ) async throws -> Value {
        guard let bridge else { return try await run(isolation: isolation, body, then: end) }
        var result: Result<Value, any Error> = .failure(CancellationError())
        try await bridge.watch(network, isolation: isolation) {
            // Swift 6.0 would take naming the actor here for sending to it. Each closure keeps its own isolation.
            result = .success(try await run(isolation: nil, body, then: end))
        }
        return try result.get()
    }
}
