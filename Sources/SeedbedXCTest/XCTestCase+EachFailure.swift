import SeedbedHost
import XCTest

extension XCTestCase {
    /// Runs `body` in a scope that reaches every thread and queue, and then again for each of its requests and each
    /// way to fail. `continueAfterFailure` is on meanwhile.
    public func withEachFailure(
        _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
        except: [RequestPattern] = [], lasting: Bool = false, isolation: isolated (any Actor)? = #isolation,
        file: StaticString = #filePath, line: UInt = #line, _ body: (StubNetwork, NetworkFailure?) async throws -> Void
    ) async throws {
        try await continuingAfterFailures(isolation: isolation) {
            try await SeedbedChecks.withEachFailure(
                stubs, failures: failures, except: except, lasting: lasting, processWide: true, isolation: nil,
                file: file, line: line, body)
        }
    }

    /// The same runs for a test that is not async.
    public func withEachFailure(
        _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
        except: [RequestPattern] = [], lasting: Bool = false, file: StaticString = #filePath, line: UInt = #line,
        _ body: (StubNetwork, NetworkFailure?) throws -> Void
    ) throws {
        try continuingAfterFailures {
            try SeedbedChecks.withEachFailure(
                stubs, failures: failures, except: except, lasting: lasting, processWide: true, file: file, line: line,
                body
            )
        }
    }

    /// The same runs for a UI test. Launch the app inside `body`.
    @MainActor
    public func withEachFailure(
        _ stubs: Stubs = Stubs(), in app: some LaunchTarget,
        failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases, except: [RequestPattern] = [],
        lasting: Bool = false, file: StaticString = #filePath, line: UInt = #line,
        _ body: (StubNetwork, NetworkFailure?) throws -> Void
    ) throws {
        try continuingAfterFailures {
            try SeedbedLaunch.withEachFailure(
                stubs, in: app, failures: failures, except: except, lasting: lasting, file: file, line: line, body)
        }
    }

    #if os(macOS) || os(Linux)
    /// The same runs for a command-line app.
    public func withEachFailure(
        _ launcher: Launcher, failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
        except: [RequestPattern] = [], lasting: Bool = false, isolation: isolated (any Actor)? = #isolation,
        file: StaticString = #filePath, line: UInt = #line,
        _ body: (RunningApp, StubNetwork, NetworkFailure?) async throws -> Void
    ) async throws {
        try await continuingAfterFailures(isolation: isolation) {
            try await SeedbedLaunch.withEachFailure(
                launcher, failures: failures, except: except, lasting: lasting, isolation: nil, file: file,
                line: line, body)
        }
    }
    #endif
}
