import Seedbed
import SeedbedCore

/// Runs `body` with `Config`'s sessions answering from `stubs`, for the current task and its children.
///
/// ```swift
/// try await withStubs([.get("/posts").json("[]")]) { network in
///     _ = try await loadPosts()
///     try network.verify(.get("/posts"))
/// }
/// ```
///
/// A request that no stub matches fails, and fails the test at this line, unless the stubs' `unmatched` says
/// `network`. Scopes nest, and the inner one's stubs are tried first.
///
/// A miss fails the test even if the app swallows the error. That holds for a request that was resumed and not awaited
/// too, but not for one that a `Task` has yet to make when the scope ends.
///
/// ### Which scope a request belongs to
///
/// A session from ``Config`` picks its stubs when a request is made. It takes the first of these:
///
/// 1. The scope of the current task.
/// 2. The scope in which the session was obtained, while that is open.
/// 3. A process-wide scope.
/// 4. What the launch says: its seeds, or else the real network.
///
/// A completion handler, a `respond` closure and any task that they start stay in the scope of their request. A
/// detached task and a dispatch queue do not, nor do the handlers and the delegate that Foundation calls for a concrete
/// `URLSession`. So a singleton that was made before the test, and that requests from a queue, needs
/// `processWide: true` in a `.serialized` suite. `useStubs` is always process-wide, since XCTest runs one test at a
/// time. On Apple's platforms a concrete `URLSession` never sees the current task, so obtain its configuration inside
/// the scope, or make the scope process-wide. A request whose task or session belongs to a scope that has ended fails,
/// unless the list above finds it another.
///
/// ### Requests that belong to no scope
///
/// Such a request is never answered from a scope's stubs, as it may be another test's. While a scope with
/// `unmatched: .fail` is open, a request that:
///
/// - Matches a stub of such a scope: it fails without reaching the network. Each test that has such a stub fails, with
///   the ways out.
/// - Matches none, if only by a condition or a state: it reaches the real network, with one warning for each host on
///   standard error, and is in no journal.
/// - Goes to a `StubServer` of this process, or comes from the task of a Swift Testing test that has no scope: it goes
///   on.
///
/// To keep every such request off the network, make the scope process-wide, which also fails the test, or intercept all
/// sessions, which fails only the request unless a stub matches it.
///
/// - Parameters:
///   - stubs: What answers the requests.
///   - processWide: Whether the scope also serves requests that belong to no scope, such as those that a singleton
///     makes from a dispatch queue. Tests that ask for this must run one at a time.
///   - isolation: The caller's actor, on which `body` runs.
///   - file: The file to show a miss in.
///   - line: The line to show a miss at.
///   - body: The test.
/// - Returns: What `body` returns.
/// - Throws: What `body` throws, or a `SeedbedError` for an invalid stub.
@discardableResult
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, isolation: isolated (any Actor)? = #isolation,
    file: StaticString = #filePath, line: UInt = #line, _ body: (StubNetwork) async throws -> Value
) async throws -> Value {
    let open = try StubScope(stubs, reach: processWide ? .process : .task, site: CallSite(file, line))
    return try await open.run(isolation: isolation, body)
}

/// The same scope for a test that is not async.
@discardableResult
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork) throws -> Value
) throws -> Value {
    let open = try StubScope(stubs, reach: processWide ? .process : .task, site: CallSite(file, line))
    return try open.run(body)
}

/// The same scope for a test that does not look at the network.
@discardableResult
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, isolation: isolated (any Actor)? = #isolation,
    file: StaticString = #filePath, line: UInt = #line, _ body: () async throws -> Value
) async throws -> Value {
    try await withStubs(stubs, processWide: processWide, isolation: isolation, file: file, line: line) { _ in
        try await body()
    }
}

/// The same scope for a test that is not async, and does not look at the network.
@discardableResult
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, file: StaticString = #filePath, line: UInt = #line,
    _ body: () throws -> Value
) throws -> Value {
    try withStubs(stubs, processWide: processWide, file: file, line: line) { _ in try body() }
}

/// A scope and its network, from opening to end.
package struct StubScope: Sendable {
    package let network: StubNetwork
    package let scope: Scope

    /// - Parameter isFresh: Whether it gets unused copies of the enclosing scopes' stubs, in place of sharing them.
    package init(_ stubs: Stubs, reach: Scope.Reach, site: CallSite, isFresh: Bool = false) throws {
        StrayRequests.recognizeTests { Reporter.isInTestTask }
        let parent = Scope.innermost
        let outer = isFresh ? try StubNetwork.rewound(parent) : parent?.engine
        network = try StubNetwork(stubs, engine: Engine(unmatched: outer?.policy ?? .fail, parent: outer))
        scope = try Scope(engine: network.engine, network: network, parent: parent, reach: reach, site: site)
    }

    /// Runs `body` in the scope, and ends it.
    func run<Value>(isolation: isolated (any Actor)?, _ body: (StubNetwork) async throws -> Value) async throws -> Value
    {
        try await Reporter.run(watching: network, isolation: isolation) {
            try await Scope.$current.withValue(scope) { try await body(network) }
        } then: {
            end()
        }
    }

    func run<Value>(_ body: (StubNetwork) throws -> Value) throws -> Value {
        let hasReturned = Locked(false)
        return try Reporter.run(watching: network) {
            defer { hasReturned.exchange(true) }
            return try Scope.$current.withValue(scope) { try body(network) }
        } then: {
            defer { if !hasReturned.value { scope.noteCutShort() } }
            return end()
        }
    }

    package func end() -> [Failure] {
        scope.end()
        return network.close(reason: scope.endMessage, site: scope.site)
    }
}
