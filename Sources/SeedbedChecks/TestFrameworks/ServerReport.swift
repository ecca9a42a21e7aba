import Seedbed
import SeedbedEngine

/// Brings the failures of a stub server to its test, although no closure marks where that test ends.
///
/// A failure is reported once, at the first of these: the server stops, the scope that it was started in ends, or the
/// process exits. The last is too late for any test, so it fails the process.
package final class ServerReport: Sendable {
    /// The reports that a test has yet to get.
    private static let pending = Locked<[ServerReport]>([])
    private static let exitHandler = atexit { ServerReport.failProcessIfNeeded() }

    private let network: StubNetwork
    private let site: CallSite
    private let belongsToTest: Bool
    private let startedInTestTask = Reporter.isInTestTask
    /// The failures of a server that stopped where no test could be told.
    private let held = Locked<[Failure]>([])

    package init(of network: StubNetwork, site: CallSite) {
        self.network = network
        self.site = site
        belongsToTest = Reporter.bridge != nil || Launch.current.mode == .unitTesting
        guard belongsToTest else { return }
        (try? StubNetwork.current)?.serverReports.withLock { $0.append(self) }
        Self.pending.withLock { $0.append(self) }
        _ = Self.exitHandler
    }

    /// Fails every later request, and reports what went wrong.
    package func close() {
        let closing = network.close(reason: "the server (\(site)) has stopped.", site: site)
        let failures = held.exchange([]) + closing
        // The last reference to a server may go on a thread that Swift Testing knows no test for.
        let reachesTest = startedInTestTask ? Reporter.isInTestTask : Reporter.bridge != nil
        if belongsToTest && !reachesTest && !failures.isEmpty {
            held.withLock { $0 += failures }
        } else {
            Self.pending.withLock { $0.removeAll { $0 === self } }
            Reporter.record(failures)
        }
    }

    /// The failures so far that have not been reported.
    func take() -> [Failure] { held.exchange([]) + network.takeFailures(site: site) }

    private static func failProcessIfNeeded() {
        let failures = pending.value.flatMap { $0.take() }.filter { !$0.isWarning }
        guard !failures.isEmpty else { return }
        for failure in failures {
            let line = "\(failure.site.file):\(failure.site.line): error: \(failure.message)"
            printError(printable(line, keepingLines: true))
        }
        warn("The run fails for a StubServer that no test stopped. Write defer { server.stop() } in its test.")
        fflush(nil)
        _exit(EXIT_FAILURE)
    }
}
