#if HAS_ENGINE
/// Something that holds over all routes, such as being offline or slow. Rules are tried before every stub.
///
/// ```swift
/// Stubs {
///     feed
///     Rule.offline.when("tunnel")
///     Rule.all.matching(header: "Authorization", "Bearer old").status(401)
///     Rule.get("/todos").status(503).times(2)
///     Rule.all.delay(.seconds(2))
/// }
/// ```
///
/// A rule is written as a ``Stub`` is, and its URL takes any query. The newest set's rules come first, each set's in
/// written order. The first that answers ends the search. One that has only a delay, a rate or a gate does not answer,
/// and adds to what does.
public struct Rule: RequestBuilder, ResponseBuilder {
    package var stub: Stub
    /// The share of its requests that it applies to.
    package var chance: Double?
    package var seed: Int?
    /// Narrows its requests, given the stubs that would answer each. It runs while a stub is being chosen, so it
    /// must not call the engine. A rule that has it stays when the stubs are replaced.
    package var picks: (@Sendable (StubRequest, [InstalledStub]) -> Bool)?
    /// Runs each time that the rule applies. Like `picks`, it must not call the engine.
    package var onUse: (@Sendable () -> Void)?
    /// For a rule that does not answer: changes the response that does.
    package var amend: (@Sendable (StubResponse) -> StubResponse)?

    package static let everyURL = "/**"

    /// A rule for the requests of `pattern`.
    public init(_ pattern: RequestPattern) { stub = Stub(pattern) }

    package init(_ stub: Stub) { self.stub = stub }

    /// A rule for every request, WebSockets too.
    public static var all: Rule { Rule(RequestPattern(method: nil, url: everyURL, source: .named(""))) }

    /// The requests that the rule applies to.
    public var pattern: RequestPattern {
        get { stub.pattern }
        set { stub.pattern = newValue }
    }

    /// The last response of the sequence.
    public var response: StubResponse {
        get { stub.response }
        set { stub.response = newValue }
    }

    /// The rule, declared at `site` unless it knows its own line.
    package func declared(at site: CallSite) -> Rule {
        var copy = self
        if pattern.sourceText.isEmpty { copy.pattern.source = .code(site) }
        return copy
    }

    package var isForEveryURL: Bool { pattern.url == Self.everyURL }

    /// Checks the rule, and parses its URL so that it takes any query.
    package func compiled() throws -> URLPattern {
        _ = try stub.compiled(as: description)
        guard (0...1).contains(chance ?? 1) else {
            throw SeedbedError.invalid("\(self): chance must be from 0 to 1; for one request in five, give 0.2")
        }
        guard stub.priority == nil else {
            throw SeedbedError.invalid("\(self): rules go in written order, by no priority")
        }
        guard !stub.isFallback else {
            throw SeedbedError.invalid("\(self): a rule goes before every stub, so it is no fallback; make it a stub")
        }
        return try pattern.withAnyQuery.compiled()
    }
}

extension Rule: CustomStringConvertible {
    /// The rule's route, with credentials masked, and where it was declared.
    public var description: String {
        let route = isForEveryURL && pattern.method == nil ? "all routes" : pattern.description
        return "rule for \(route) (\(printable(pattern.sourceText)))"
    }
}
#endif
