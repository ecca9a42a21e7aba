import Seedbed
import SeedbedEngine

/// A test framework's way to fail the running test.
package protocol FailureBridge: AnyObject, Sendable {
    /// The bridge, if a test of its framework may be running.
    static var active: (any FailureBridge)? { get }
    /// Whether the current task is known to belong to a running test.
    static var isInTestTask: Bool { get }
    /// The test that the calling code belongs to.
    static var runningTest: TestID? { get }
    /// Prepares the framework, before its first test if the bridge is found by then. It may be called again.
    static func start()

    /// Whether the test has a scope without a closure, so that nothing stands between a thrown error and the framework.
    var needsOwnError: Bool { get }

    /// Whether the running test has failed so far, if the framework can be asked.
    var hasTestFailed: Bool { get }

    func record(_ failure: Failure)
    /// Fails the running test for something that has no line of its own.
    func failRunningTest(_ message: String)
    /// Records the failure, and throws an error that the framework does not report a second time.
    func stop(at failure: Failure) throws

    /// Shows something at its line without failing the test.
    func warn(_ warning: Failure)

    /// Runs `body`. If the framework stops the test so that `body` neither returns nor throws, it calls `end` afterwards.
    func ensure(_ end: @escaping @Sendable () -> [Failure], after body: () throws -> Void) throws

    /// Runs `body`, and shows the traffic of `network` if the test fails.
    func watch(_ network: StubNetwork, during body: () throws -> Void) throws
    func watch(_ network: StubNetwork, isolation: isolated (any Actor)?, during body: () async throws -> Void)
        async throws

    /// Runs `body`, and keeps the framework from showing the failures that a run takes as complaints, where it can.
    func hidingComplaints(isolation: isolated (any Actor)?, during body: () async throws -> Void) async throws
}

extension FailureBridge {
    package static var isInTestTask: Bool { false }
    package static var runningTest: TestID? { nil }
    package static func start() {}
    package var needsOwnError: Bool { false }
    package var hasTestFailed: Bool { false }

    package func failRunningTest(_ message: String) {
        record(Failure(message: message, site: CallSite(#filePath, #line)))
    }

    package func warn(_ warning: Failure) { warning.print() }

    package func ensure(_ end: @escaping @Sendable () -> [Failure], after body: () throws -> Void) throws { try body() }

    package func watch(_ network: StubNetwork, during body: () throws -> Void) throws { try body() }

    package func watch(
        _ network: StubNetwork, isolation: isolated (any Actor)?, during body: () async throws -> Void
    ) async throws {
        try await body()
    }

    package func hidingComplaints(isolation: isolated (any Actor)?, during body: () async throws -> Void) async throws {
        try await body()
    }
}
