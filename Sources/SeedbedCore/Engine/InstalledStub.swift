#if HAS_ENGINE
import Foundation

/// A stub in an engine, with its precedence and its place in its sequence. The engine's lock guards it.
package final class InstalledStub: @unchecked Sendable {
    // Every answer reads these, so they stand together: among many stubs, its time goes on cache misses.
    var uses = 0
    private(set) lazy var label: String = stub.description
    /// Why the seed is broken. Such a stub outranks all others, so that its requests always fail.
    let defect: String?
    let requiredStates: [String]
    private var upcoming: StubResponse
    private var isAtLastResponse: Bool
    package let matcher: Matcher

    package let stub: Stub
    /// The set that the stub came with. A later set is tried first.
    let layer: Int
    private let specificity: (Int, Int, Int, Int, Int)
    private let order: Int

    package init(_ stub: Stub, url: URLPattern, layer: Int, order: Int, ignoresOrigin: Bool, defect: String? = nil) {
        self.stub = stub
        self.layer = layer
        self.order = order
        self.defect = defect
        requiredStates = stub.requiredStates
        (upcoming, isAtLastResponse) = (stub.responses[0], stub.responses.count == 1)
        matcher = Matcher(stub.pattern, url: url, ignoresOrigin: ignoresOrigin)
        specificity = (
            url.isExact ? 1 : 0,
            url.literalSegmentCount,
            url.items.count(where: \.value.isLiteral),
            (stub.pattern.method == nil ? 0 : 1) + stub.pattern.conditions.count + stub.requiredStates.count,
            url.normal.origin.isEmpty ? 0 : url.hasWildHost ? 1 : 2
        )
    }

    /// Whether this stub answers a request that both match.
    package func outranks(_ other: InstalledStub) -> Bool {
        if (defect == nil) != (other.defect == nil) { return defect != nil }
        if layer != other.layer { return layer > other.layer }
        if specificity != other.specificity { return specificity > other.specificity }
        // Plain variables have no order of their own, so their names decide.
        return order == other.order ? stub.pattern.route > other.stub.pattern.route : order > other.order
    }

    func nextResponse() -> StubResponse {
        uses += 1
        let response = upcoming
        if !isAtLastResponse { (upcoming, isAtLastResponse) = (stub.responses[uses], uses == stub.responses.count - 1) }
        return response
    }
}
#endif
