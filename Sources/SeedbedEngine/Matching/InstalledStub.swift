#if HAS_ENGINE
/// A stub in an engine, with its precedence and its place in its sequence.
///
/// It is `Sendable` because what can change is part of the state of `Routes`, and shares its lock.
package final class InstalledStub: @unchecked Sendable {
    private static let defaultPriority = 5

    // Every answer reads these. Among many stubs a request is slowed by cache misses, so they are stored together.
    var uses = 0
    package lazy var label: String = stub.description
    /// Why the seed is broken. Such a stub outranks all others, so that its requests always fail.
    let defect: String?
    let requiredStates: [String]
    let excludedStates: [String]
    var isRemoved = false
    /// How many more requests a stub with `times` answers. It has its own lock, since `Miss` reads it from any thread.
    private let remaining: Locked<Int>?
    private(set) var upcoming: StubResponse
    private var later: ArraySlice<StubResponse>
    package let matcher: Matcher

    package let stub: Stub
    /// The set that the stub came with. A later set is tried first.
    let layer: Int
    /// Compared in order: an exact URL, literal path segments, query items, other demands, and the origin.
    private let specificity: (Int, Int, Int, Int, Int)
    package let order: Int
    var runningClosures = 0

    package init(_ stub: Stub, url: URLPattern, layer: Int, order: Int, ignoresOrigin: Bool, defect: String? = nil) {
        self.stub = stub
        self.layer = layer
        self.order = order
        self.defect = defect
        requiredStates = stub.requiredStates
        excludedStates = stub.excludedStates
        remaining = stub.times.map(Locked.init)
        let responses = stub.responses
        upcoming = responses[0]
        later = responses.count > 1 ? responses.dropFirst() : []
        matcher = Matcher(stub.pattern, url: url, ignoresOrigin: ignoresOrigin)
        let conditions = stub.pattern.conditions
        let literalItems = url.items.count(where: \.value.isLiteral)
        let demands =
            (stub.pattern.method == nil ? 0 : 1) + conditions.count + stub.requiredStates.count
            + stub.excludedStates.count + (stub.times == nil ? 0 : 1)
            + (responses[0].script?.protocols.isEmpty == false ? 1 : 0)
        // Among stubs that take any query, the one that names more of its items wins.
        specificity =
            matcher.takesAnyQuery
            ? (
                url.segments == nil ? 1 : 0, url.literalSegmentCount, url.items.count + conditions.outline.query.count,
                demands + literalItems, url.originSpecificity
            ) : (url.isExact ? 1 : 0, url.literalSegmentCount, literalItems, demands, url.originSpecificity)
    }

    /// Whether it has answered as many requests as its `times` allows.
    var isUsedUp: Bool { remaining?.value == 0 }

    package var isCollection: Bool { stub.pattern.collectionItems != nil }

    /// Whether its next response passes the request on.
    var goesToNetwork: Bool { upcoming.responder is UpstreamResponder }

    /// Whether this stub answers a request that both match.
    package func outranks(_ other: InstalledStub) -> Bool {
        if (defect == nil) != (other.defect == nil) { return defect != nil }
        if stub.isFallback != other.stub.isFallback { return other.stub.isFallback }
        if isCollection != other.isCollection && !stub.isFallback { return other.isCollection }
        if layer != other.layer { return layer > other.layer }
        if stub.priority != other.stub.priority {
            // The lower number wins. A stub with no priority beats one that states the default.
            let theirs = other.stub.priority ?? Self.defaultPriority
            guard let own = stub.priority else { return Self.defaultPriority <= theirs }
            return own < theirs
        }
        if stub.priority == nil && specificity != other.specificity { return specificity > other.specificity }
        // Plain variables have no order of their own, so their names decide.
        return order == other.order ? stub.pattern.route > other.stub.pattern.route : order > other.order
    }

    func nextResponse() -> StubResponse {
        uses += 1
        remaining?.withLock { $0 -= 1 }
        let response = upcoming
        if let next = later.popFirst() { upcoming = next }
        return response
    }
}
#endif
