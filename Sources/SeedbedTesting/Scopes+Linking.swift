import SeedbedChecks
import SeedbedEngine
import SeedbedLaunch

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

/// Runs `body` in a scope, and then again for each of its requests and each way to fail.
@_documentation(visibility: internal)
public func withEachFailure(
    _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
    except: [RequestPattern] = [], lasting: Bool = false, processWide: Bool = false,
    isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork, NetworkFailure?) async throws -> Void
) async throws {
    Reporter.register(TestingBridge.self)
    try await SeedbedChecks.withEachFailure(
        stubs, failures: failures, except: except, lasting: lasting, processWide: processWide, isolation: isolation,
        file: file, line: line, body)
}

/// The same runs for a test that is not async.
@_documentation(visibility: internal)
public func withEachFailure(
    _ stubs: Stubs = Stubs(), failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases,
    except: [RequestPattern] = [], lasting: Bool = false, processWide: Bool = false, file: StaticString = #filePath,
    line: UInt = #line, _ body: (StubNetwork, NetworkFailure?) throws -> Void
) throws {
    Reporter.register(TestingBridge.self)
    try SeedbedChecks.withEachFailure(
        stubs, failures: failures, except: except, lasting: lasting, processWide: processWide, file: file, line: line,
        body)
}

#if os(macOS) || os(Linux)
/// Launches an app for `body`, and then again for each of its requests and each way to fail.
@_documentation(visibility: internal)
public func withEachFailure(
    _ launcher: Launcher, failures: [NetworkFailure.Kind] = NetworkFailure.Kind.allCases, except: [RequestPattern] = [],
    lasting: Bool = false, isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath,
    line: UInt = #line, _ body: (RunningApp, StubNetwork, NetworkFailure?) async throws -> Void
) async throws {
    Reporter.register(TestingBridge.self)
    try await SeedbedLaunch.withEachFailure(
        launcher, failures: failures, except: except, lasting: lasting, isolation: isolation, file: file, line: line,
        body)
}
#endif
