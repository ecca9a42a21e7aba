import SeedbedEngine

// Other spellings of what a network can do, as people first type them.
extension StubNetwork {
    /// The journal's requests, in order.
    public var requests: [StubRequest] { journal.map(\.request) }

    /// Requires `count` or more requests that match.
    public func verify(
        _ pattern: RequestPattern, atLeast count: Int, file: StaticString = #filePath, line: UInt = #line
    ) throws {
        try verify(pattern, count: count..., file: file, line: line)
    }

    /// Requires no more than `count` requests that match.
    public func verify(_ pattern: RequestPattern, atMost count: Int, file: StaticString = #filePath, line: UInt = #line)
        throws
    {
        try verify(pattern, count: ...count, file: file, line: line)
    }

    /// Requires requests that match `patterns` in this order. Others may come between them.
    public func verifyInOrder(_ patterns: RequestPattern..., file: StaticString = #filePath, line: UInt = #line) throws
    {
        try verify(inOrder: patterns, file: file, line: line)
    }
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
