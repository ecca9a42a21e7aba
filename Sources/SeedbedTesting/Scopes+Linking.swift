import SeedbedChecks
import SeedbedEngine

// From a static archive, the linker takes only the files that a program mentions. A test that calls `withStubs` would
// mention nothing of this module, and so lose the bridge that puts failures at their lines. Each function here takes
// the place of the one with the same signature, mentions the bridge, and calls that one.

/// Runs `body` with every session answering from `stubs`. A request that no stub matches fails the test.
@_documentation(visibility: internal)
@discardableResult
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, isolation: isolated (any Actor)? = #isolation,
    file: StaticString = #filePath, line: UInt = #line, _ body: (StubNetwork) async throws -> Value
) async throws -> Value {
    Reporter.register(TestingBridge.self)
    return try await SeedbedChecks.withStubs(
        stubs, processWide: processWide, isolation: isolation, file: file, line: line, body)
}

/// The same scope for a test that is not async.
@_documentation(visibility: internal)
@discardableResult
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork) throws -> Value
) throws -> Value {
    Reporter.register(TestingBridge.self)
    return try SeedbedChecks.withStubs(stubs, processWide: processWide, file: file, line: line, body)
}

/// The same scope for a test that does not look at the network.
@_documentation(visibility: internal)
@discardableResult
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, isolation: isolated (any Actor)? = #isolation,
    file: StaticString = #filePath, line: UInt = #line, _ body: () async throws -> Value
) async throws -> Value {
    Reporter.register(TestingBridge.self)
    return try await SeedbedChecks.withStubs(
        stubs, processWide: processWide, isolation: isolation, file: file, line: line, body)
}

/// The same scope for a test that is not async, and does not look at the network.
@_documentation(visibility: internal)
@discardableResult
public func withStubs<Value>(
    _ stubs: Stubs = Stubs(), processWide: Bool = false, file: StaticString = #filePath, line: UInt = #line,
    _ body: () throws -> Value
) throws -> Value {
    Reporter.register(TestingBridge.self)
    return try SeedbedChecks.withStubs(stubs, processWide: processWide, file: file, line: line, body)
}
