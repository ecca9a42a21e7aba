import SeedbedEngine

// What the verifications and the waits share.
extension StubNetwork {
    /// The matcher of a check, which takes any query if the pattern names none.
    func checkMatcher(for pattern: RequestPattern, at site: CallSite) throws -> Matcher {
        let written = try Reporter.require(at: site) { try matcher(for: pattern) }
        if pattern.namesQuery { return written }
        return Matcher(pattern, url: try pattern.withAnyQuery.compiled(), ignoresOrigin: written.ignoresOrigin)
    }

    /// Fails the test with `heading`, the requests nearest to `matcher` and what differed.
    func failure(_ code: SeedbedError.Code, _ heading: String, near matcher: Matcher, at site: CallSite) -> any Error {
        let (entries, dropped) = engine.history
        var lines = [heading]
        if dropped > 0 { lines.append(Self.droppedMessage(dropped)) }
        if entries.isEmpty { lines.append(peer.read(\.attachmentProblem) ?? "The journal has no requests.") }
        let trial = RegexTrial()
        func parsed(_ index: Int) -> ParsedRequest { ParsedRequest(entries[index].request, trial: trial) }
        func encoded(_ index: Int) -> Matcher { matcher.encoded(for: entries[index].request) }
        let ranked = entries.indices.map { (encoded($0).distance(to: parsed($0)), $0) }.sorted(
            by: <)
        let (matching, others) = (ranked.prefix { $0.0 == 0 }, ranked.drop { $0.0 == 0 })
        for (title, group) in [("Matching:", matching.prefix(5)), ("Nearest:", others.prefix(3))] where !group.isEmpty {
            lines.append(title)
            for (_, index) in group {
                lines.append("  \(dropped + index + 1). \(entries[index])")
                lines += encoded(index).differences(from: parsed(index), owner: "the test").map {
                    "     " + $0
                }
            }
        }
        return Reporter.error(code, lines.joined(separator: "\n"), at: site)
    }
}

extension RequestPattern {
    /// Whether its URL has a `?`. With nothing after that, it asks for a request with no query.
    var namesQuery: Bool { url.cut(at: "#").before.cut(at: "?").after != nil }
}
