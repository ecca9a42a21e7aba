#if HAS_ENGINE
extension Rule {
    /// A rule that fails every request with `notConnectedToInternet`.
    public static var offline: Rule { all.error(.notConnectedToInternet) }

    /// Adds the response to the next request. The last one repeats.
    public func then(_ next: StubResponse) -> Rule { with(stub.then(next)) }

    /// Applies only while `state` is set.
    public func when(_ state: String) -> Rule { with(stub.when(state)) }

    /// Applies to `count` requests, and then no more.
    public func times(_ count: Int) -> Rule { with(stub.times(count)) }

    /// Applies to a share of its requests, from 0 to 1. With one seed, the same requests meet it in every run.
    ///
    /// ```swift
    /// Rule.all.status(500).chance(0.2)
    /// ```
    public func chance(_ share: Double, seed: Int = 0) -> Rule {
        var copy = self
        copy.chance = share
        copy.seed = seed
        return copy
    }

    private func with(_ stub: Stub) -> Rule {
        var copy = self
        copy.stub = stub
        return copy
    }
}
#endif
