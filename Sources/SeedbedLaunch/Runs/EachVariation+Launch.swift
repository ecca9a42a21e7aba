import SeedbedChecks
import SeedbedEngine

/// Serves `stubs` to `app` while `body` runs, and then again for each way in which a sound server might vary one of the
/// answers. Launch the app inside `body`.
///
/// ```swift
/// try withEachVariation(stubs, in: app) { network, variation in
///     app.launch()
///     XCTAssert(app.navigationBars["Posts"].waitForExistence(timeout: 5))
/// }
/// ```
@MainActor
public func withEachVariation(
    _ stubs: Stubs = Stubs(), in app: some LaunchTarget,
    variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases, except: [NetworkVariation.Exception] = [],
    file: StaticString = #filePath, line: UInt = #line, _ body: (StubNetwork, NetworkVariation?) throws -> Void
) throws {
    try VariationPlan(variations, except: except)
        .perform(serving: stubs, to: app, at: CallSite(file, line)) { try body($0, $1.variation) }
}

#if os(macOS) || os(Linux)
/// Launches an app for `body`, and then again for each way in which a sound server might vary one of the answers.
///
/// ```swift
/// try await withEachVariation(Launcher(product: "feed", stubs: stubs)) { app, network, variation in
///     #expect(try await !app.finish().output.contains("Error"))
/// }
/// ```
///
/// A crash is a finding, and so is a wait that reaches the launcher's `timeout`.
@_disfavoredOverload
public func withEachVariation(
    _ launcher: Launcher, variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
    except: [NetworkVariation.Exception] = [], isolation: isolated (any Actor)? = #isolation,
    file: StaticString = #filePath, line: UInt = #line,
    _ body: (RunningApp, StubNetwork, NetworkVariation?) async throws -> Void
) async throws {
    try await VariationPlan(variations, except: except)
        .perform(launching: launcher, at: CallSite(file, line), isolation: isolation) {
            try await body($0, $1, $2.variation)
        }
}
#endif
