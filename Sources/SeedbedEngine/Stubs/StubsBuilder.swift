#if HAS_ENGINE
/// Collects the stubs of a block.
@resultBuilder
public enum StubsBuilder {
    /// One stub.
    public static func buildExpression(_ stub: Stub) -> Stubs { Stubs([stub]) }
    /// One rule.
    @_disfavoredOverload
    public static func buildExpression(_ rule: Rule, file: StaticString = #filePath, line: UInt = #line) -> Stubs {
        var stubs = Stubs()
        stubs.rules = [rule.declared(at: CallSite(file, line))]
        return stubs
    }

    /// A list of stubs.
    public static func buildExpression(_ stubs: [Stub]) -> Stubs { Stubs(stubs) }
    /// Another set.
    public static func buildExpression(_ stubs: Stubs) -> Stubs { stubs }
    /// The lines of a block.
    public static func buildBlock(_ parts: Stubs...) -> Stubs { parts.count == 1 ? parts[0] : buildArray(parts) }

    /// An `if` without `else`.
    public static func buildOptional(_ part: Stubs?) -> Stubs { part ?? Stubs() }
    /// The first branch.
    public static func buildEither(first part: Stubs) -> Stubs { part }
    /// The second branch.
    public static func buildEither(second part: Stubs) -> Stubs { part }
    /// A `for` loop.
    public static func buildArray(_ parts: [Stubs]) -> Stubs { parts.reduce(into: Stubs()) { $0.append($1) } }
}
#endif
