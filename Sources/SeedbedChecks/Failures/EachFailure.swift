import SeedbedEngine

/// Runs `body` in a scope, and then again for each of its requests and each way to fail.
///
/// ```swift
/// try await withEachFailure(stubs) { network, failure in
///     let list = TodoList()
///     await list.load()
///     #expect(!list.isLoading)
///     #expect((list.problem == nil) == (failure == nil))
/// }
/// ```
///
/// The first run must pass. Each later one that fails is a finding, which names its failure and stops no other. Every
/// run starts with unused stubs, also those of the scopes around it. See <doc:EachFailure>.
///
/// - Parameters:
///   - stubs: What answers the requests.
///   - failures: The ways to fail.
///   - except: Requests that never fail, whatever their query.
///   - lasting: Whether the request also fails each time that the app repeats it.
///   - processWide: Whether the scope also serves requests that belong to no scope.
///   - isolation: The caller's actor, on which `body` runs.
///   - file: The file to show a finding in.
///   - line: The line to show a finding at, if no expectation has failed.
///   - body: The test. It gets the network, and the failure, which is `nil` in the first run.
/// - Throws: What the first run throws, or a `SeedbedError` if there would be no further run, or more than 1,000.
@_disfavoredOverload
public func withEachFailure(
    _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
    except: [RequestPattern] = [], lasting: Bool = false, processWide: Bool = false,
    isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork, NetworkFailure?) async throws -> Void
) async throws {
    try await FailurePlan(failures, except: except, lasting: lasting).perform(
        inScopesOf: stubs, processWide: processWide, at: CallSite(file, line), isolation: isolation
    ) { try await body($0, $1.failure) }
}

/// The same runs for a test that is not async.
@_disfavoredOverload
public func withEachFailure(
    _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
    except: [RequestPattern] = [], lasting: Bool = false, processWide: Bool = false, file: StaticString = #filePath,
    line: UInt = #line, _ body: (StubNetwork, NetworkFailure?) throws -> Void
) throws {
    try FailurePlan(failures, except: except, lasting: lasting)
        .perform(inScopesOf: stubs, processWide: processWide, at: CallSite(file, line)) { try body($0, $1.failure) }
}
