import SeedbedEngine

/// Runs `body` in a scope, and then again for each way in which a sound server might vary one of the answers.
///
/// ```swift
/// try await withEachVariation(stubs) { network, variation in
///     let list = TodoList()
///     await list.load()
///     #expect(list.problem == nil)
///     if variation == nil { #expect(list.todos.count == 2) }
/// }
/// ```
///
/// The first run must pass. Each later one that fails is a finding, which names its variation and stops no other. Every
/// run starts with unused stubs, also those of the scopes around it. See <doc:EachFailure>.
///
/// - Parameters:
///   - stubs: What answers the requests.
///   - variations: The kinds to try.
///   - except: Routes and JSON paths that are never varied.
///   - processWide: Whether the scope also serves requests that belong to no scope.
///   - isolation: The caller's actor, on which `body` runs.
///   - file: The file to show a finding in.
///   - line: The line to show a finding at, if no expectation has failed.
///   - body: The test. It gets the network, and the variation, which is `nil` whenever the data is as stubbed.
/// - Throws: What the first run throws, or a `SeedbedError` if there would be no further run, or more than 1,000.
@_disfavoredOverload
public func withEachVariation(
    _ stubs: Stubs = Stubs(), variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
    except: [NetworkVariation.Exception] = [], processWide: Bool = false, isolation: isolated (any Actor)? = #isolation,
    file: StaticString = #filePath, line: UInt = #line, _ body: (StubNetwork, NetworkVariation?) async throws -> Void
) async throws {
    try await VariationPlan(variations, except: except).perform(
        inScopesOf: stubs, processWide: processWide, at: CallSite(file, line), isolation: isolation
    ) { try await body($0, $1.variation) }
}

/// The same runs for a test that is not async.
@_disfavoredOverload
public func withEachVariation(
    _ stubs: Stubs = Stubs(), variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
    except: [NetworkVariation.Exception] = [], processWide: Bool = false, file: StaticString = #filePath,
    line: UInt = #line, _ body: (StubNetwork, NetworkVariation?) throws -> Void
) throws {
    try VariationPlan(variations, except: except)
        .perform(inScopesOf: stubs, processWide: processWide, at: CallSite(file, line)) { try body($0, $1.variation) }
}
