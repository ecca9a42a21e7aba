import SeedbedHost
import XCTest

// Inside a test case, its own `withEachFailure` and `withEachVariation` take the place of the functions of those names,
// since only the test case can keep a finding from stopping the other runs.
extension XCTestCase {
    /// Runs `body` with `continueAfterFailure` on.
    func continuingAfterFailures(_ body: () throws -> Void) throws {
        let before = startContinuing()
        defer { continueAfterFailure = before }
        try body()
    }

    /// The same for a body that suspends. It has no `defer`, as Swift 6.0 crashes on one that uses `self` beside an
    /// isolated parameter.
    func continuingAfterFailures(isolation: isolated (any Actor)?, _ body: () async throws -> Void) async throws {
        let before = startContinuing()
        do {
            try await body()
        } catch {
            continueAfterFailure = before
            throw error
        }
        continueAfterFailure = before
    }

    /// Returns what `continueAfterFailure` was.
    private func startContinuing() -> Bool {
        Reporter.register(XCTestBridge.self)
        defer { continueAfterFailure = true }
        return continueAfterFailure
    }
}
