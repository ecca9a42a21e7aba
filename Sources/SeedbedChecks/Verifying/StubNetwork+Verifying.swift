import SeedbedEngine

// Each verification that does not hold fails the test at the caller's line, and throws.
extension StubNetwork {
    /// The journal's requests, in order.
    public var requests: [StubRequest] { journal.map(\.request) }

    /// The requests that match, in order. It throws if the journal has dropped entries, which might have matched too.
    public func requests(matching pattern: RequestPattern, file: StaticString = #filePath, line: UInt = #line) throws
        -> [StubRequest]
    {
        let site = CallSite(file, line)
        let matcher = try checkMatcher(for: pattern, at: site)
        try requireNoStrays(matching: matcher, at: site)
        return try wholeJournal(to: "list the requests for \(pattern)", at: site)
            .filter { try matcher.isSureMatch($0.request, at: site) }.map { matcher.capturing($0.request) }
    }

    /// Requires exactly `count` requests that match. Like every check, it takes any query if `pattern` names none.
    ///
    /// ```swift
    /// try network.verify(.post("/pay"), count: 1)  // POST /pay?retry=1 counts too.
    /// ```
    public func verify(_ pattern: RequestPattern, count: Int = 1, file: StaticString = #filePath, line: UInt = #line)
        throws
    {
        try verify(pattern, expected: counted(count, "request"), at: CallSite(file, line)) { $0 == count }
    }

    /// Requires a number of matching requests in a range, such as `1...` or `2...4`.
    public func verify(
        _ pattern: RequestPattern, count range: some RangeExpression<Int>, file: StaticString = #filePath,
        line: UInt = #line
    ) throws {
        let (low, high) = (
            (range as? PartialRangeFrom<Int>)?.lowerBound, (range as? PartialRangeThrough<Int>)?.upperBound
        )
        let limit = high ?? (range as? PartialRangeUpTo<Int>).map { $0.upperBound &- 1 }
        let expected =
            low.map { "at least " + counted($0, "request") } ?? limit.map { "at most " + counted($0, "request") }
        try verify(
            pattern, expected: expected ?? "\(range) requests", at: CallSite(file, line), accepts: range.contains)
    }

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

    /// Requires that no request matches, whatever further query items it has.
    ///
    /// ```swift
    /// try network.verifyNever(.post("/track"))  // Also fails after POST /track?event=open.
    /// ```
    public func verifyNever(_ pattern: RequestPattern, file: StaticString = #filePath, line: UInt = #line) throws {
        try verify(pattern.namesQuery ? pattern.withAnyQuery : pattern, count: 0, file: file, line: line)
    }

    /// Requires requests that match `patterns` in this order, as `verify(inOrder:)` does.
    public func verifyInOrder(_ patterns: RequestPattern..., file: StaticString = #filePath, line: UInt = #line) throws
    {
        try verify(inOrder: patterns, file: file, line: line)
    }

    /// Requires requests that match `patterns` in this order. Others may come between them.
    public func verify(inOrder patterns: [RequestPattern], file: StaticString = #filePath, line: UInt = #line) throws {
        let site = CallSite(file, line)
        var rest = journal[...]
        for (index, pattern) in patterns.enumerated() {
            let matcher = try checkMatcher(for: pattern, at: site)
            guard let found = try rest.firstIndex(where: { try matcher.verdict(on: $0.request, at: site) == .match })
            else {
                if let hidden = try rest.first(where: { try matcher.verdict(on: $0.request, at: site) == .unknown }) {
                    throw matcher.hiddenBodyFailure(hidden.request, at: site)
                }
                let place = index == 0 ? "" : " after \(patterns[index - 1])"
                let heading = "Expected a request for \(pattern)\(place), but saw none."
                throw failure(.verificationFailed, heading, near: matcher, at: site)
            }
            rest = rest[(found + 1)...]
        }
    }

    /// Requires that a stub matched every request.
    public func verifyNoMisses(file: StaticString = #filePath, line: UInt = #line) throws {
        let site = CallSite(file, line)
        let missed = try wholeJournal(to: "verify that there was no miss", at: site).filter { $0.stub == nil }
        let lines = missed.prefix(10).map { $0.explanation ?? engine.explainMiss($0.request) }
        try require(missed.isEmpty, "\(counted(missed.count, "request")) matched no stub.", lines, at: site)
        try requireNoStrays(matching: nil, at: site)
    }

    /// Requires that every stub answered a request.
    public func verifyAllStubsUsed(file: StaticString = #filePath, line: UInt = #line) throws {
        let unused = unusedStubs
        let lines = unused.prefix(10).map { "  \($0)" }
        try require(
            unused.isEmpty, "\(counted(unused.count, "stub")) answered no request.", lines, at: CallSite(file, line))
    }

    private func verify(_ pattern: RequestPattern, expected: String, at site: CallSite, accepts: (Int) -> Bool) throws {
        let matcher = try checkMatcher(for: pattern, at: site)
        let (entries, dropped) = engine.history
        let verdicts = try entries.map { try matcher.verdict(on: $0.request, at: site) }
        let found = verdicts.count { $0 == .match }
        if let hidden = verdicts.firstIndex(of: .unknown),
            !accepts(found) || !accepts(found + verdicts.count { $0 == .unknown })
        {
            throw matcher.hiddenBodyFailure(entries[hidden].request, at: site)
        }
        guard accepts(found), accepts(found + dropped) else {
            throw failure(
                .verificationFailed, "Expected \(expected) for \(pattern), but saw \(found).", near: matcher, at: site)
        }
        try requireNoStrays(matching: matcher, at: site) { accepts(found + $0) }
        try requireAttachment(at: site)
    }

    /// Nothing holds of an app that never attached: its requests went elsewhere.
    private func requireAttachment(at site: CallSite) throws {
        if let problem = peer.read(\.attachmentProblem) { throw Reporter.error(.verificationFailed, problem, at: site) }
    }

    private func require(_ holds: Bool, _ heading: String, _ lines: [String], at site: CallSite) throws {
        if holds { return try requireAttachment(at: site) }
        let all = [heading] + lines + [peer.read(\.attachmentProblem)].compactMap { $0 }
        throw Reporter.error(.verificationFailed, all.joined(separator: "\n"), at: site)
    }

    package func wholeJournal(to purpose: String, at site: CallSite) throws -> [JournalEntry] {
        let (entries, dropped) = engine.history
        guard dropped > 0 else { return entries }
        throw Reporter.error(.verificationFailed, "Cannot \(purpose). \(Self.droppedMessage(dropped))", at: site)
    }

    static func droppedMessage(_ count: Int) -> String {
        "The journal is full and has dropped its oldest \(counted(count, "request")), which this needs. Call "
            + "clearJournal() before the part of the test that matters."
    }
}
