/// Runs each test in a scope of its own, as `withStubs` does.
///
/// On a suite it applies to each test separately, so no test sees another's sequences, states or requests. A test's
/// own trait nests inside its suite's.
public struct StubsTrait: TestTrait, SuiteTrait, TestScoping {
    fileprivate let stubs: @Sendable () async throws -> Stubs
    fileprivate let isProcessWide: Bool
    fileprivate let site: CallSite

    /// True, so that the tests of a suite inherit the trait.
    public var isRecursive: Bool { true }

    /// Runs one test case in the scope.
    public func provideScope(
        for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void
    ) async throws {
        Reporter.register(TestingBridge.self)
        try await withStubs(stubs(), processWide: isProcessWide, file: site.file, line: site.line) { _ in
            try await function()
        }
    }
}

extension Trait where Self == StubsTrait {
    /// A scope with these stubs, which are made anew for each test. `StubNetwork.current` gives its network.
    ///
    /// They are made on the main actor, so they can use what belongs to it, as all does by default in a new Xcode
    /// project. The test itself does not move there.
    ///
    /// With `processWide`, it also serves requests that belong to no scope; the suite must then be `.serialized`.
    ///
    /// ```swift
    /// @Test(.stubs([.get("/posts").json("[]")])) func loadsAnEmptyFeed() async throws {
    ///     #expect(try await loadPosts().isEmpty)
    /// }
    /// ```
    public static func stubs(
        _ stubs: @autoclosure @escaping @MainActor @Sendable () throws -> Stubs = Stubs(), processWide: Bool = false,
        file: StaticString = #filePath, line: UInt = #line
    ) -> Self {
        StubsTrait(stubs: { try await stubs() }, isProcessWide: processWide, site: CallSite(file, line))
    }

    /// A scope with the stubs and rules of a block.
    ///
    /// ```swift
    /// @Test(.stubs { feed; Rule.offline }) func failsOffline() async {}
    /// ```
    public static func stubs(
        unmatched: Stubs.Unmatched? = nil, processWide: Bool = false, file: StaticString = #filePath,
        line: UInt = #line,
        @StubsBuilder _ content: @escaping @MainActor @Sendable () throws -> Stubs
    ) -> Self {
        StubsTrait(
            stubs: { try await MainActor.run { try Stubs(unmatched: unmatched) { try content() } } },
            isProcessWide: processWide, site: CallSite(file, line))
    }

    /// A scope with the stubs of a file beside the test's source file, in any format that `Stubs(file:)` reads.
    ///
    /// ```swift
    /// @Suite(.stubs(from: "feed.json")) struct FeedTests {}
    /// ```
    public static func stubs(
        from path: String, processWide: Bool = false, file: StaticString = #filePath, line: UInt = #line
    ) -> Self {
        StubsTrait(
            stubs: { try Stubs(file: path, relativeTo: file) }, isProcessWide: processWide, site: CallSite(file, line))
    }

    /// A scope that replays a recording beside the test's source file, or makes it if `SEEDBED_RECORD` says so.
    ///
    /// ```swift
    /// @Test(.stubs(recording: "flow.json")) func signsIn() async throws {}
    /// ```
    ///
    /// `Stubs(recording:)` has the details.
    public static func stubs(
        recording path: String, redaction: Redaction = Redaction(), ignoring ignored: [String] = [],
        processWide: Bool = false, file: StaticString = #filePath, line: UInt = #line
    ) -> Self {
        let stubs = Stubs(recording: path, redaction: redaction, ignoring: ignored, file: file, line: line)
        return StubsTrait(stubs: { stubs }, isProcessWide: processWide, site: CallSite(file, line))
    }
}
