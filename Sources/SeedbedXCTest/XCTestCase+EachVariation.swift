import SeedbedHost
import XCTest

extension XCTestCase {
    /// Runs `body` in a scope that reaches every thread and queue, and then again for each variation of one of its
    /// answers. `continueAfterFailure` is on meanwhile.
    public func withEachVariation(
        _ stubs: Stubs = Stubs(), variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
        except: [NetworkVariation.Exception] = [], isolation: isolated (any Actor)? = #isolation,
        file: StaticString = #filePath, line: UInt = #line,
        _ body: (StubNetwork, NetworkVariation?) async throws -> Void
    ) async throws {
        try await continuingAfterFailures(isolation: isolation) {
            try await SeedbedChecks.withEachVariation(
                stubs, variations: variations, except: except, processWide: true, isolation: nil,
                file: file, line: line, body)
        }
    }

    /// The same runs for a test that is not async.
    public func withEachVariation(
        _ stubs: Stubs = Stubs(), variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
        except: [NetworkVariation.Exception] = [], file: StaticString = #filePath, line: UInt = #line,
        _ body: (StubNetwork, NetworkVariation?) throws -> Void
    ) throws {
        try continuingAfterFailures {
            try SeedbedChecks.withEachVariation(
                stubs, variations: variations, except: except, processWide: true, file: file, line: line, body
            )
        }
    }

    /// The same runs for a UI test. Launch the app inside `body`.
    @MainActor
    public func withEachVariation(
        _ stubs: Stubs = Stubs(), in app: some LaunchTarget,
        variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases, except: [NetworkVariation.Exception] = [],
        file: StaticString = #filePath, line: UInt = #line,
        _ body: (StubNetwork, NetworkVariation?) throws -> Void
    ) throws {
        try continuingAfterFailures {
            try SeedbedLaunch.withEachVariation(
                stubs, in: app, variations: variations, except: except, file: file, line: line, body)
        }
    }

    #if os(macOS) || os(Linux)
    /// The same runs for a command-line app.
    public func withEachVariation(
        _ launcher: Launcher, variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
        except: [NetworkVariation.Exception] = [], isolation: isolated (any Actor)? = #isolation,
        file: StaticString = #filePath, line: UInt = #line,
        _ body: (RunningApp, StubNetwork, NetworkVariation?) async throws -> Void
    ) async throws {
        try await continuingAfterFailures(isolation: isolation) {
            try await SeedbedLaunch.withEachVariation(
                launcher, variations: variations, except: except, isolation: nil, file: file,
                line: line, body)
        }
    }
    #endif
}
