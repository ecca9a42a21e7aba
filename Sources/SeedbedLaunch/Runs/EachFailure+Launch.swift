import SeedbedChecks
import SeedbedEngine

/// Serves `stubs` to `app` while `body` runs, and then again for each of its requests and each way to fail. Launch the
/// app inside `body`.
///
/// ```swift
/// try withEachFailure(stubs, in: app) { network, failure in
///     app.launch()
///     XCTAssert(app.staticTexts[failure == nil ? "Hello" : "Try again"].waitForExistence(timeout: 5))
/// }
/// ```
@MainActor
public func withEachFailure(
    _ stubs: Stubs = Stubs(), in app: some LaunchTarget, failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
    except: [RequestPattern] = [], lasting: Bool = false, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork, NetworkFailure?) throws -> Void
) throws {
    try FailurePlan(failures, except: except, lasting: lasting)
        .perform(serving: stubs, to: app, at: CallSite(file, line)) { try body($0, $1.failure) }
}

#if os(macOS) || os(Linux)
/// Launches an app for `body`, and then again for each of its requests and each way to fail.
///
/// ```swift
/// try await withEachFailure(Launcher(product: "feed", stubs: stubs)) { app, network, failure in
///     let result = try await app.finish()
///     #expect(result.output.contains("Error") == (failure != nil))
/// }
/// ```
///
/// A crash is a finding, and so is a wait that reaches the launcher's `timeout`.
@_disfavoredOverload
public func withEachFailure(
    _ launcher: Launcher, failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases, except: [RequestPattern] = [],
    lasting: Bool = false, isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath,
    line: UInt = #line, _ body: (RunningApp, StubNetwork, NetworkFailure?) async throws -> Void
) async throws {
    try await FailurePlan(failures, except: except, lasting: lasting)
        .perform(launching: launcher, at: CallSite(file, line), isolation: isolation) {
            try await body($0, $1, $2.failure)
        }
}
#endif
