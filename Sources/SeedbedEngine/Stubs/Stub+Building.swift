#if HAS_ENGINE
extension Stub {
    /// Adds the response to the next request. The last one repeats.
    ///
    /// ```swift
    /// Stub.post("/posts").status(500).then(.status(201))
    /// ```
    public func then(_ next: StubResponse) -> Stub {
        var copy = self
        copy.append(next)
        return copy
    }

    /// Answers only while `state` is set. No state is set at first.
    public func when(_ state: String) -> Stub {
        var copy = self
        copy.requiredStates.append(state)
        return copy
    }

    /// Answers only while `state` is not set.
    public func unless(_ state: String) -> Stub {
        var copy = self
        copy.excludedStates.append(state)
        return copy
    }

    /// Ranks the stub in its set by a number, and not by how specific it is. The lowest wins, and then the latest.
    ///
    /// A stub without a priority ranks between 4 and 5.
    public func priority(_ priority: Int) -> Stub {
        var copy = self
        copy.priority = Int(Int32(clamping: priority))
        return copy
    }

    /// Answers `count` requests, and then no longer matches. Later requests go to the next stub that does.
    ///
    /// It limits the whole stub, so it stands after the last `then`. It counts as a condition when stubs are ranked.
    ///
    /// ```swift
    /// Stub.get("/posts").status(503).times(2)
    /// Stub.get("/posts").json("[]")
    /// ```
    public func times(_ count: Int) -> Stub {
        var copy = self
        if times != nil { copy.pattern.problem = pattern.problem ?? .invalid("times is given twice; keep one") }
        copy.times = count
        copy.responsesAtTimes = responses.count
        return copy
    }

    /// Exempts the stub, and the requests that it answers, from the OpenAPI spec that its network is held to.
    ///
    /// ```swift
    /// Stub.get("/posts").text("<html>").ignoringSpec()
    /// ```
    public func ignoringSpec() -> Stub {
        var copy = self
        copy.ignoresSpec = true
        return copy
    }
}
#endif
