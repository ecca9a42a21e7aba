import SeedbedEngine

// A request of no scope is refused, and is in no journal. It may still have been this test's, so no check can say that
// it was not sent.
extension StubNetwork {
    /// Fails the test if requests that belong to no scope could change the result of its check.
    ///
    /// - Parameters:
    ///   - matcher: What the check looks for. With `nil`, every stray counts.
    ///   - site: The line of the check.
    ///   - allows: Whether the check holds with that many more requests.
    func requireNoStrays(matching matcher: Matcher?, at site: CallSite, allows: (Int) -> Bool = { $0 == 0 }) throws {
        let strays = engine.strays
        let matching = try strays.requests.filter { try matcher?.verdict(on: $0, at: site) != .mismatch }
        let unseen = strays.dropped.mayInclude { matcher?.mayMatch(routeOf: $0) ?? true } ? strays.dropped.count : 0
        guard !allows(matching.count + unseen) else { return }
        let heading =
            "Cannot tell what this test sent: \(counted(matching.count + unseen, "request")) of no scope came while "
            + "its scope was open, and may have been its own."
        let advice =
            "Such a request comes from a detached task or a dispatch queue, and is refused. Make its session inside "
            + "the test, or open the scope with processWide: true in a .serialized suite."
        let lines = [heading] + matching.prefix(10).map { "  \($0)" } + [advice]
        throw Reporter.error(.verificationFailed, lines.joined(separator: "\n"), at: site)
    }
}
