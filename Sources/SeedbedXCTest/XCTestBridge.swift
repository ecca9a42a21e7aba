@_exported import SeedbedHost
@_exported import XCTest

/// Turns Seedbed's failures into XCTest's. `Reporter` finds this class by its name.
package final class XCTestBridge: FailureBridge {
    package static var active: (any FailureBridge)? { XCTestBridge() }
    package static var runningTest: TestID? { FailureObserver.runningTests.withLock { $0.last } }

    package static func start() {
        AllFormats.link()
        FailureObserver.registerOnce()
    }

    /// How many scopes of `useStubs` and `serveLive` are open.
    private static let openScopes = Locked(0)

    /// Reports what `end` returns when `test` is torn down, and shows the traffic of `network` if it fails.
    static func atTeardown(
        of test: XCTestCase, watching network: StubNetwork, _ end: @escaping @Sendable () -> [Failure]
    ) {
        Reporter.register(self)
        FailureObserver.watch(network)
        openScopes.withLock { $0 += 1 }
        test.addTeardownBlock {
            Reporter.record(end())
            openScopes.withLock { $0 -= 1 }
        }
    }

    package var needsOwnError: Bool { Self.openScopes.value > 0 }
    package var hasTestFailed: Bool { FailureObserver.hasTestFailed.value }

    package func ensure(_ end: @escaping @Sendable () -> [Failure], after body: () throws -> Void) throws {
        let id = UUID()
        FailureObserver.unfinished.withLock { $0.append((id, end)) }
        defer { FailureObserver.unfinished.withLock { $0.removeAll { $0.id == id } } }
        try body()
    }

    package func watch(_ network: StubNetwork, during body: () throws -> Void) throws {
        FailureObserver.watch(network)
        try body()
    }

    package func watch(
        _ network: StubNetwork, isolation: isolated (any Actor)?, during body: () async throws -> Void
    ) async throws {
        FailureObserver.watch(network)
        try await body()
    }

    package func record(_ failure: Failure) {
        XCTFail(failure.message, file: failure.site.file, line: failure.site.line)
    }

    package func stop(at failure: Failure) throws {
        _ = try XCTUnwrap(nil as Expected?, failure.message, file: failure.site.file, line: failure.site.line)
    }
}

/// XCTest names the type that it failed to unwrap, in front of the message.
private struct Expected {}
