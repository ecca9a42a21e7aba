import Foundation

/// Finds the few values whose URL pattern may match a request, in time that does not grow with their number.
///
/// Exact URLs are in a hash table for each origin. Patterns are in a tree of path segments, whose leaves are split
/// by one literal query item. Whoever looks up still has to check each value.
struct RouteIndex<Value> {
    private final class Node {
        var literals: [String: Node] = [:]
        /// The child for a segment with a wildcard.
        var wildcard: Node?
        /// The child for `**`, which stays active on every further segment.
        var descent: Node?
        var isDescent = false
        /// The patterns that end here, by a literal query item of theirs, or by "" if they have none.
        var buckets: [String: [Value]] = [:]
        var exact: [String: [Value]] = [:]
    }

    private var origins: [String: Node] = [:]
    private var anyOrigin: Node?
    private var hasWildHosts = false

    private let splitsByQuery: Bool

    /// - Parameter splitsByQuery: Without it, equal patterns are sure to share a bucket.
    init(splitsByQuery: Bool = true) { self.splitsByQuery = splitsByQuery }

    /// Lets `add` put a value in the bucket for `url`.
    ///
    /// - Parameter admitsItems: Whether the value matches requests with query items that `url` does not list.
    mutating func insert(
        at url: URLPattern, ignoresOrigin: Bool = false, admitsItems: Bool = false, _ add: (inout [Value]) -> Void
    ) {
        func made(_ node: inout Node?) -> Node {
            let result = node ?? Node()
            node = result
            return result
        }
        var node = ignoresOrigin || url.normal.origin.isEmpty ? made(&anyOrigin) : made(&origins[url.normal.origin])
        hasWildHosts = hasWildHosts || url.hasWildHost
        if url.isExact && !admitsItems { return add(&node.exact[url.normal.target, default: []]) }
        for (index, text) in url.normal.segments.enumerated() {
            if text == "**" {
                node = made(&node.descent)
                node.isDescent = true
            } else {
                node = url.segments?[index].isLiteral == false ? made(&node.wildcard) : made(&node.literals[text])
            }
            // The tree is freed recursively, so it must stay shallow. The rest of such a path counts as `**`.
            if index == 64 {
                node = made(&node.descent)
                node.isDescent = true
                break
            }
        }
        let keys = url.items.filter { splitsByQuery && $0.value.isLiteral }.map { $0.name + "=" + $0.value.text }
        let key = keys.min { node.buckets[$0]?.count ?? 0 < node.buckets[$1]?.count ?? 0 }
        add(&node.buckets[key ?? "", default: []])
    }

    /// Calls `visit` with each bucket that may hold a match.
    func search(_ request: Candidate, _ visit: ([Value]) -> Void) {
        let origin = request.url.origin
        if let root = origins[origin] { search(root, request, visit) }
        if let anyOrigin { search(anyOrigin, request, visit) }
        guard hasWildHosts else { return }
        let scheme = origin.cut(at: ":").before
        for dot in origin.utf8.indices where origin.utf8[dot] == 0x2E {
            if let root = origins["\(scheme)://*\(origin[dot...])"] { search(root, request, visit) }
        }
    }

    private func search(_ root: Node, _ request: Candidate, _ visit: ([Value]) -> Void) {
        if let bucket = root.exact[request.url.target] { visit(bucket) }
        if root.literals.isEmpty && root.wildcard == nil && root.descent == nil { return }
        var active: [Node] = []
        var descents: [Node] = []
        func enter(_ node: Node?) {
            guard let node else { return }
            if !node.isDescent {
                active.append(node)
            } else if !descents.contains(where: { $0 === node }) {
                descents.append(node)
            }
            enter(node.descent)
        }
        enter(root)
        for segment in request.segments {
            let current = descents.isEmpty ? active : active + descents
            active = []
            for node in current {
                enter(node.literals[segment])
                enter(node.wildcard)
            }
        }
        for node in active + descents where !node.buckets.isEmpty {
            if let bucket = node.buckets[""] { visit(bucket) }
            for item in request.url.query {
                if let bucket = node.buckets[item.name + "=" + item.value] { visit(bucket) }
            }
        }
    }
}
