import Seedbed
import SeedbedEngine

/// Runs `body` with every session answering from `stubs`, for the current task and its children.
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
/// A miss fails the test even if the app swallows the error. <doc:UnitTests> says which scope a request belongs to, and
/// what becomes of one that belongs to none.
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
@_disfavoredOverload
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, isolation: isolated (any Actor)? = #isolation,
    file: StaticString = #filePath, line: UInt = #line, _ body: (StubNetwork) async throws -> Value
) async throws -> Value {
    let open = try StubScope(stubs, reach: processWide ? .process : .task, site: CallSite(file, line))
    return try await open.run(isolation: isolation, body)
}

/// The same scope for a test that is not async.
@discardableResult
@_disfavoredOverload
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork) throws -> Value
) throws -> Value {
    let open = try StubScope(stubs, reach: processWide ? .process : .task, site: CallSite(file, line))
    return try open.run(body)
}

/// The same scope for a test that does not look at the network.
@discardableResult
@_disfavoredOverload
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
@_disfavoredOverload
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, file: StaticString = #filePath, line: UInt = #line,
    _ body: () throws -> Value
) throws -> Value {
    try withStubs(stubs, processWide: processWide, file: file, line: line) { _ in try body() }
}

/// Runs `body` in a scope with one stub.
@discardableResult
@_disfavoredOverload
public func withStubs<Value>(
    _ stub: Stub, isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork) async throws -> Value
) async throws -> Value {
    try await withStubs(Stubs([stub]), isolation: isolation, file: file, line: line, body)
}

/// The same scope for a test that does not look at the network.
@discardableResult
@_disfavoredOverload
public func withStubs<Value>(
    _ stub: Stub, isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath, line: UInt = #line,
    _ body: () async throws -> Value
) async throws -> Value {
    try await withStubs(Stubs([stub]), isolation: isolation, file: file, line: line, body)
}

/// A scope and its network, from opening to end.
package struct StubScope: Sendable {
    package let network: StubNetwork
    package let scope: Scope

    /// - Parameter isFresh: Whether it gets unused copies of the enclosing scopes' stubs, in place of sharing them.
    package init(_ stubs: Stubs, reach: Scope.Reach, site: CallSite, isFresh: Bool = false) throws {
        TestStartup.run()
        let parent = Scope.innermost
        let outer = isFresh ? try StubNetwork.rewound(parent) : parent?.engine
        network = try StubNetwork(stubs, engine: Engine(parent: outer))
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
