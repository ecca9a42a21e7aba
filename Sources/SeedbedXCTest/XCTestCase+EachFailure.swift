import SeedbedHost
import XCTest

// Inside a test case these take the place of the functions of the same name, since only the test case can keep a
// finding from stopping the other runs.
//
// The async forms have no `defer`: Swift 6.0 crashes on one that uses `self` beside an isolated parameter.
extension XCTestCase {
    /// Runs `body` in a scope that reaches every thread and queue, and then again for each of its requests and each
    /// way to fail. `continueAfterFailure` is on meanwhile.
    public func withEachFailure(
        _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
        except: [RequestPattern] = [], lasting: Bool = false, isolation: isolated (any Actor)? = #isolation,
        file: StaticString = #filePath, line: UInt = #line, _ body: (StubNetwork, NetworkFailure?) async throws -> Void
    ) async throws {
        let before = startContinuing()
        do {
            try await SeedbedChecks.withEachFailure(
                stubs, failures: failures, except: except, lasting: lasting, processWide: true, isolation: isolation,
                file: file, line: line, body)
        } catch {
            continueAfterFailure = before
            throw error
        }
        continueAfterFailure = before
    }

    /// The same runs for a test that is not async.
    public func withEachFailure(
        _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
        except: [RequestPattern] = [], lasting: Bool = false, file: StaticString = #filePath, line: UInt = #line,
        _ body: (StubNetwork, NetworkFailure?) throws -> Void
    ) throws {
        let before = startContinuing()
        defer { continueAfterFailure = before }
        try SeedbedChecks.withEachFailure(
            stubs, failures: failures, except: except, lasting: lasting, processWide: true, file: file, line: line, body
        )
    }

    /// The same runs for a UI test. Launch the app inside `body`.
    @MainActor
    public func withEachFailure(
        _ stubs: Stubs = Stubs(), in app: some LaunchTarget,
        failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases, except: [RequestPattern] = [],
        lasting: Bool = false, file: StaticString = #filePath, line: UInt = #line,
        _ body: (StubNetwork, NetworkFailure?) throws -> Void
    ) throws {
        let before = startContinuing()
        defer { continueAfterFailure = before }
        try SeedbedLaunch.withEachFailure(
            stubs, in: app, failures: failures, except: except, lasting: lasting, file: file, line: line, body)
    }

    #if os(macOS) || os(Linux)
    /// The same runs for a command-line app.
    public func withEachFailure(
        _ launcher: Launcher, failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
        except: [RequestPattern] = [], lasting: Bool = false, isolation: isolated (any Actor)? = #isolation,
        file: StaticString = #filePath, line: UInt = #line,
        _ body: (RunningApp, StubNetwork, NetworkFailure?) async throws -> Void
    ) async throws {
        let before = startContinuing()
        do {
            try await SeedbedLaunch.withEachFailure(
                launcher, failures: failures, except: except, lasting: lasting, isolation: isolation, file: file,
                line: line, body)
        } catch {
            continueAfterFailure = before
            throw error
        }
        continueAfterFailure = before
    }
    #endif

    /// Returns what `continueAfterFailure` was.
    private func startContinuing() -> Bool {
        Reporter.register(XCTestBridge.self)
        defer { continueAfterFailure = true }
        return continueAfterFailure
    }
}
