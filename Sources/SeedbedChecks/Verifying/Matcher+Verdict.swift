import SeedbedEngine

extension Matcher {
    enum Verdict {
        case match
        case mismatch
        /// It depends on a body that the platform did not hand over, or that cannot be decompressed.
        case unknown
    }

    /// It throws the cause if the comparison cannot be carried out.
    func verdict(on request: StubRequest) throws -> Verdict {
        let parsed = ParsedRequest(request)
        var verdict = Verdict.mismatch
        if matchesAllButBody(of: parsed) {
            let matcher = encoded(for: request)
            if let problem = matcher.pattern.problem { throw problem }
            verdict = bodyProblem(in: parsed) != nil ? .unknown : matcher.matches(parsed) ? .match : .mismatch
        }
        if let overrun = parsed.trial.overrun { throw SeedbedError(.tooLarge, "For \(request), \(overrun).") }
        return verdict
    }

    /// The matcher with the Swift values in its conditions encoded as the set that answered `request` would.
    func encoded(for request: StubRequest) -> Matcher {
        guard let encoder = request.coding?.encoder else { return self }
        return Matcher(pattern.encoded(by: encoder), url: url, ignoresOrigin: ignoresOrigin)
    }

    /// The verdict for a check, which fails if there is none.
    func verdict(on request: StubRequest, at site: CallSite) throws -> Verdict {
        do {
            return try verdict(on: request)
        } catch {
            throw undecidedFailure("\(error)", at: site)
        }
    }

    /// Whether the request matches, for a check that fails on any doubt.
    func isSureMatch(_ request: StubRequest, at site: CallSite) throws -> Bool {
        let verdict = try verdict(on: request, at: site)
        if verdict == .unknown { throw hiddenBodyFailure(request, at: site) }
        return verdict == .match
    }

    func hiddenBodyFailure(_ request: StubRequest, at site: CallSite) -> any Error {
        undecidedFailure(ParsedRequest(request).bodyProblem ?? "", at: site)
    }

    func undecidedFailure(_ cause: String, at site: CallSite) -> any Error {
        Reporter.error(.verificationFailed, "Cannot tell which requests match \(pattern). \(cause)", at: site)
    }

    /// Whether a request with this method and URL could match, given the right headers and body.
    func mayMatch(routeOf request: StubRequest) -> Bool {
        let parsed = ParsedRequest(request)
        return matchesOrigin(of: parsed) && matchesRoute(of: parsed)
    }
}
