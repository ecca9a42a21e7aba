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
    /// Whether the current task is known to belong to a running test.
    static var isInTestTask: Bool { get }

    /// Whether the test has a scope without a closure, so that nothing stands between a thrown error and the framework.
    var needsOwnError: Bool { get }

    func record(_ failure: Failure)
    /// Records the failure, and throws an error that the framework does not report a second time.
    func stop(at failure: Failure) throws

    /// Runs `body`, and shows the traffic of `network` if the test fails.
    func watch(_ network: StubNetwork, during body: () throws -> Void) throws
    func watch(_ network: StubNetwork, isolation: isolated (any Actor)?, during body: () async throws -> Void)
        async throws
}

extension FailureBridge {
    package static var isInTestTask: Bool { false }
    package var needsOwnError: Bool { false }

    package func watch(_ network: StubNetwork, during body: () throws -> Void) throws { try body() }

    package func watch(
        _ network: StubNetwork, isolation: isolated (any Actor)?, during body: () async throws -> Void
    ) async throws {
        try await body()
    }
}
