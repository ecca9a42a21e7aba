import SeedbedEngine

extension Reporter {
    /// Like `run`, and shows the traffic of `network` if the test fails meanwhile, for whatever reason.
    package static func run<Value>(
        watching network: StubNetwork, _ body: () throws -> Value, then end: @escaping @Sendable () -> [Failure]
    ) throws -> Value {
        func watched() throws -> Value {
            do { return try body() } catch { throw noting(error, in: network) }
        }
        guard let bridge else { return try run(watched, then: end) }
        var result: Result<Value, any Error> = .failure(CancellationError())
        try bridge.watch(network) {
            try bridge.ensure(end) { result = .success(try run(watched, then: end)) }
        }
        return try result.get()
    }

    /// The same for a body that suspends.
    package static func run<Value>(
        watching network: StubNetwork, isolation: isolated (any Actor)?, _ body: () async throws -> Value,
        then end: () async -> [Failure]
    ) async throws -> Value {
        func watched() async throws -> Value {
            do { return try await body() } catch { throw noting(error, in: network) }
        }
        guard let bridge else { return try await run(isolation: isolation, watched, then: end) }
        var result: Result<Value, any Error> = .failure(CancellationError())
        try await bridge.watch(network, isolation: isolation) {
            // Swift 6.0 would take naming the actor here for sending to it. Each closure keeps its own isolation.
            result = .success(try await run(isolation: nil, watched, then: end))
        }
        return try result.get()
    }

    private static func noting(_ error: any Error, in network: StubNetwork) -> any Error {
        network.sawFailure.exchange(true)
        return error
    }
}
