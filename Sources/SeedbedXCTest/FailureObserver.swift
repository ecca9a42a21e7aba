import SeedbedHost
import XCTest

/// Shows the traffic of the running test's networks at the moment that it fails. XCTest runs one test at a time.
final class FailureObserver: NSObject {
    /// The latest few, so that a test with thousands of scopes does not keep them all.
    private static let networks = Locked<[StubNetwork]>([])
    private static let isRegistered = Locked(false)

    static func watch(_ network: StubNetwork) {
        networks.withLock { $0 = $0.suffix(3) + [network] }
        if !isRegistered.exchange(true) { register() }
    }

    func forgetNetworks() { Self.networks.exchange([]) }

    /// The innermost scope comes first, as it knows the stubs of those around it too.
    func reports(for testCase: XCTestCase) -> [FailureReport] {
        Self.networks.exchange([]).reversed().compactMap { FailureReport.publish($0, test: testCase.name) }
    }
}
