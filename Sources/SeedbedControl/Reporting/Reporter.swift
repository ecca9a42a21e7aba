import SeedbedCore

/// Something that fails a test, and the line to show it at.
package struct Failure: Sendable {
    package let message: String
    package let site: CallSite

    package init(message: String, site: CallSite) {
        self.message = message
        self.site = site
    }
}

/// A test framework's way to fail the running test.
package protocol FailureBridge: AnyObject, Sendable {
    /// The bridge, if a test of its framework may be running.
    static var active: (any FailureBridge)? { get }

    func record(_ failure: Failure)
    /// Records the failure, and throws an error that the framework does not report a second time.
    func stop(at failure: Failure) throws
}

/// Shows failures at the caller's line, through whichever bridge the test target links.
package enum Reporter {
    /// Takes the place of the linked bridges.
    @TaskLocal package static var override: (any FailureBridge)?

    /// Swift runs no code when a module loads, so the bridges cannot register; they are looked up by name.
    private static let linked = ["SeedbedTesting.TestingBridge", "SeedbedXCTest.XCTestBridge"].compactMap {
        NSClassFromString($0) as? any FailureBridge.Type
    }

    private static var bridge: (any FailureBridge)? { override ?? linked.lazy.compactMap { $0.active }.first }

    /// Fails the test, and returns the error that ends it.
    package static func error(_ code: SeedbedError.Code, _ message: String, at site: CallSite) -> any Error {
        let error = SeedbedError(code, message)
        do {
            try bridge?.stop(at: Failure(message: error.message, site: site))
        } catch {
            return error
        }
        return error
    }

    /// Fails the test and goes on. With no framework to tell, it writes to standard error.
    package static func record(_ failures: [Failure]) {
        for failure in failures {
            if let bridge { bridge.record(failure) } else { warn("\(failure.site): \(failure.message)") }
        }
    }

    /// Runs `body` and then `end`, whose failures are recorded. With no framework to tell, they are thrown.
    package static func run<Value>(_ body: () throws -> Value, then end: () -> [Failure]) throws -> Value {
        try conclude(Result(catching: body), end())
    }

    /// The same for a body that suspends. `end` runs even if the task was cancelled.
    package static func run<Value>(
        isolation: isolated (any Actor)?, _ body: () async throws -> Value, then end: () async -> [Failure]
    ) async throws -> Value {
        let result: Result<Value, any Error>
        do {
            result = .success(try await body())
        } catch {
            result = .failure(error)
        }
        return try conclude(result, await end())
    }

    private static func conclude<Value>(_ result: Result<Value, any Error>, _ failures: [Failure]) throws -> Value {
        if case .success = result, bridge == nil, !failures.isEmpty {
            throw SeedbedError(
                .verificationFailed, failures.map { "\($0.site): \($0.message)" }.joined(separator: "\n"))
        }
        record(failures)
        return try result.get()
    }
}
