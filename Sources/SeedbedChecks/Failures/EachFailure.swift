import Seedbed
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
/// - Throws: What the first run throws, or a `SeedbedError` if there would be no further run, or more than 300.
@_disfavoredOverload
public func withEachFailure(
    _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
    except: [RequestPattern] = [], lasting: Bool = false, processWide: Bool = false,
    isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork, NetworkFailure?) async throws -> Void
) async throws {
    let site = CallSite(file, line)
    try await FailurePlan(failures, except: except, lasting: lasting).perform(at: site, isolation: isolation) { run in
        try await StubScope(fresh: stubs, processWide: processWide, site: site).run(isolation: nil) {
            try run.start(on: $0)
            try await body($0, run.failure)
        }
    }
}

/// The same runs for a test that is not async.
@_disfavoredOverload
public func withEachFailure(
    _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
    except: [RequestPattern] = [], lasting: Bool = false, processWide: Bool = false, file: StaticString = #filePath,
    line: UInt = #line, _ body: (StubNetwork, NetworkFailure?) throws -> Void
) throws {
    let site = CallSite(file, line)
    try FailurePlan(failures, except: except, lasting: lasting).perform(at: site) { run in
        try StubScope(fresh: stubs, processWide: processWide, site: site).run {
            try run.start(on: $0)
            try body($0, run.failure)
        }
    }
}

extension StubScope {
    /// Inside a process-wide scope, each run is process-wide too. Otherwise it would miss requests from dispatch
    /// queues.
    fileprivate init(fresh stubs: Stubs, processWide: Bool, site: CallSite) throws {
        let isWide = processWide || Scope.innermost?.isProcessWide == true
        try self.init(stubs, reach: isWide ? .process : .task, site: site, isFresh: true)
    }
}
