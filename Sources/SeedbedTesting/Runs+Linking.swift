import SeedbedChecks
import SeedbedEngine
import SeedbedLaunch

// As in Scopes+Linking.swift, each function here mentions the bridge and calls the one with the same signature.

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

/// Runs `body` in a scope, and then again for each variation of one of its answers.
@_documentation(visibility: internal)
public func withEachVariation(
    _ stubs: Stubs = Stubs(), variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
    except: [NetworkVariation.Exception] = [], processWide: Bool = false,
    isolation: isolated (any Actor)? = #isolation, file: StaticString = #filePath, line: UInt = #line,
    _ body: (StubNetwork, NetworkVariation?) async throws -> Void
) async throws {
    Reporter.register(TestingBridge.self)
    try await SeedbedChecks.withEachVariation(
        stubs, variations: variations, except: except, processWide: processWide, isolation: isolation,
        file: file, line: line, body)
}

/// The same runs for a test that is not async.
@_documentation(visibility: internal)
public func withEachVariation(
    _ stubs: Stubs = Stubs(), variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
    except: [NetworkVariation.Exception] = [], processWide: Bool = false, file: StaticString = #filePath,
    line: UInt = #line, _ body: (StubNetwork, NetworkVariation?) throws -> Void
) throws {
    Reporter.register(TestingBridge.self)
    try SeedbedChecks.withEachVariation(
        stubs, variations: variations, except: except, processWide: processWide, file: file, line: line,
        body)
}

#if os(macOS) || os(Linux)
/// Launches an app for `body`, and then again for each variation of one of its answers.
@_documentation(visibility: internal)
public func withEachVariation(
    _ launcher: Launcher, variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
    except: [NetworkVariation.Exception] = [], isolation: isolated (any Actor)? = #isolation,
    file: StaticString = #filePath,
    line: UInt = #line, _ body: (RunningApp, StubNetwork, NetworkVariation?) async throws -> Void
) async throws {
    Reporter.register(TestingBridge.self)
    try await SeedbedLaunch.withEachVariation(
        launcher, variations: variations, except: except, isolation: isolation, file: file, line: line,
        body)
}
#endif
