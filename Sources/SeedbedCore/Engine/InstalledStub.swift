import Foundation

/// A stub in an engine, with its precedence and its place in its sequence. The engine's lock guards it.
package final class InstalledStub: @unchecked Sendable {
    package let stub: Stub
    package let matcher: Matcher
    /// The set that the stub came with. A later set is tried first.
    let layer: Int
    /// Why the seed is broken. Such a stub outranks all others, so that its requests always fail.
    let defect: String?
    private let specificity: (Int, Int, Int, Int, Int)
    private let order: Int
    var uses = 0
    private(set) lazy var label: String = stub.description

    package init(_ stub: Stub, url: URLPattern, layer: Int, order: Int, ignoresOrigin: Bool, defect: String? = nil) {
        self.stub = stub
        self.layer = layer
        self.order = order
        self.defect = defect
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
        return stub.responses[min(uses, stub.responses.count) - 1]
    }
}
