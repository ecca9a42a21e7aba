#if HAS_ENGINE
extension StubResponse {
    /// Whether it has a delay, a rate or a gate, and no answer.
    package var onlySlows: Bool {
        guard hasPace || !gates.isEmpty, isCanned, !hasStatus else { return false }
        var pace = Reply()
        pace.slow(by: reply)
        return reply == pace
    }
}

extension Reply {
    /// Adds the delay of `other`, and keeps to the lower of the two rates.
    mutating func slow(by other: Reply) {
        delay = min(delay + other.delay, Limits.delaySeconds)
        if let rate = other.bytesPerSecond { bytesPerSecond = min(rate, bytesPerSecond ?? rate) }
    }
}
#endif
