/// Knows the running test, and shows the traffic of its networks at the moment that it fails. XCTest runs one test at
/// a time.
package final class FailureObserver: NSObject {
    /// The closures of `withStubs` and `live` that are running, outermost first, and what ends each.
    static let unfinished = Locked<[(id: UUID, end: @Sendable () -> [Failure])]>([])
    /// There is more than one only where a test runs another.
    static let runningTests = Locked<[TestID]>([])
    static let hasTestFailed = Locked(false)
    /// The latest few, so that a test with thousands of scopes does not keep them all.
    private static let networks = Locked<[StubNetwork]>([])
    private static let isRegistered = Locked(false)

    package static func watch(_ network: StubNetwork) {
        networks.withLock { networks in
            // Of a test's runs under failures or variations, only the one that is going on matters.
            let running = networks.filter { $0.run.value != nil && !$0.peer.read(\.isClosed) }
            networks = running + networks.filter { $0.run.value == nil }.suffix(3) + [network]
        }
        registerOnce()
    }

    static func registerOnce() { if !isRegistered.exchange(true) { register() } }

    func testStarted(_ testCase: XCTestCase) {
        Self.hasTestFailed.exchange(false)
        Self.runningTests.withLock { $0.append(TestID(name: "\(testCase.name) \(UUID())")) }
    }

    func testFinished(_ testCase: XCTestCase) {
        Self.runningTests.withLock { _ = $0.popLast() }
        testEnded(hasFailed: testCase.testRun?.totalFailureCount != 0)
    }

    /// With `continueAfterFailure` off, XCTest leaves a failed test by an exception, and no `defer` runs. What the test
    /// left open ends here. It is too late to record a failure, so its misses are printed.
    package func testEnded(hasFailed: Bool) {
        Self.networks.exchange([])
        guard hasFailed else { return }
        for failure in Self.unfinished.exchange([]).reversed().flatMap({ $0.end() }) { failure.print() }
    }

    package func complain(_ text: String, inFile path: String?, line: Int?) {
        Self.hasTestFailed.exchange(true)
        for network in Self.networks.value {
            network.run.value?.complain(text, inFile: path.map { fileName(of: $0) }, line: line, isShown: true)
        }
    }

    /// The innermost scope comes first, as it knows the stubs of those around it too.
    func reports(for testCase: XCTestCase) -> [FailureReport] {
        Self.networks.exchange([]).reversed().compactMap { FailureReport.publish($0, test: testCase.name) }
    }
}
