import Seedbed
import SeedbedEngine

/// Shows failures at the caller's line, through whichever bridge the test target links.
package enum Reporter {
    /// Takes the place of the linked bridges.
    @TaskLocal package static var override: (any FailureBridge)?

    /// The bridges are in modules above this one, so they are looked up by name. The linker drops a class that nothing
    /// mentions from a static archive, so each entry point of a bridge's module also registers it.
    static let linked = Locked(
        ["SeedbedTesting.TestingBridge", "SeedbedXCTest.XCTestBridge"].compactMap {
            NSClassFromString($0) as? any FailureBridge.Type
        })

    /// The framework's own error for each failure that was recorded inside the innermost `run`, by message.
    @TaskLocal private static var recorded: Locked<[String: any Error]>?

    package static func register(_ bridge: any FailureBridge.Type) {
        linked.withLock { linked in
            if !linked.contains(where: { $0 == bridge }) { linked.append(bridge) }
        }
        TestStartup.run()
    }

    /// Whether the current task is known to belong to a running test. Only Swift Testing can tell.
    package static var isInTestTask: Bool { linked.value.contains { $0.isInTestTask } }

    package static var runningTest: TestID? { linked.value.lazy.compactMap { $0.runningTest }.first }

    static var bridge: (any FailureBridge)? {
        let bridges = linked.value
        return override ?? bridges.first { $0.isInTestTask }?.active ?? bridges.lazy.compactMap { $0.active }.first
    }

    /// Fails the test, and returns the error that ends it. Its type does not depend on which bridges were found.
    package static func error(_ code: SeedbedError.Code, _ message: String, at site: CallSite) -> any Error {
        let error = SeedbedError(code, message)
        guard let bridge else { return error }
        do {
            try bridge.stop(at: Failure(message: error.message, site: site))
        } catch let own {
            if bridge.needsOwnError { return own }
            recorded?.withLock { $0[error.message] = own }
        }
        return error
    }

    /// Prepares a check. If a mistake in its arguments makes that throw, the test fails as it does for any check.
    package static func require<Value>(at site: CallSite, _ prepare: () throws -> Value) throws -> Value {
        do {
            return try prepare()
        } catch let mistake as SeedbedError {
            throw error(mistake.code, mistake.message, at: site)
        }
    }

    /// Fails the test and goes on. With no framework to tell, it writes to standard error.
    package static func record(_ failures: [Failure]) {
        for failure in failures {
            if let bridge {
                failure.isWarning ? bridge.warn(failure) : bridge.record(failure)
            } else {
                failure.isWarning ? failure.print() : warn("\(failure.site): \(failure.message)")
            }
        }
    }

    /// Runs `body` and then `end`, whose failures are recorded. With no framework to tell, they are thrown.
    ///
    /// An error of `body` that is already recorded leaves as the framework's own, so that it is not reported twice.
    package static func run<Value>(_ body: () throws -> Value, then end: () -> [Failure]) throws -> Value {
        let ownErrors = Locked<[String: any Error]>([:])
        let value: Value
        do {
            value = try $recorded.withValue(ownErrors, operation: body)
        } catch {
            record(end())
            throw replacing(error, from: ownErrors)
        }
        try conclude(end())
        return value
    }

    /// The same for a body that suspends. `end` runs even if the task was cancelled.
    package static func run<Value>(
        isolation: isolated (any Actor)?, _ body: () async throws -> Value, then end: () async -> [Failure]
    ) async throws -> Value {
        let ownErrors = Locked<[String: any Error]>([:])
        let value: Value
        do {
            value = try await $recorded.withValue(ownErrors, operation: body, isolation: isolation)
        } catch {
            record(await end())
            throw replacing(error, from: ownErrors)
        }
        try conclude(await end())
        return value
    }

    private static func replacing(_ error: any Error, from ownErrors: Locked<[String: any Error]>) -> any Error {
        (error as? SeedbedError).flatMap { ownErrors.value[$0.message] } ?? error
    }

    static func conclude(_ failures: [Failure]) throws {
        guard bridge == nil, !failures.allSatisfy(\.isWarning) else { return record(failures) }
        throw SeedbedError(.verificationFailed, failures.map { "\($0.site): \($0.message)" }.joined(separator: "\n"))
    }
}
