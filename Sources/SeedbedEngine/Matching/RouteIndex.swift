#if HAS_ENGINE
/// Holds the values that share a place in a `RouteIndex`.
protocol RouteBucket {
    init()
    var count: Int { get }
}

extension Array: RouteBucket {}

/// Finds the few values whose URL pattern may match a request, in time that does not grow with their number.
///
/// Exact URLs are in a hash table for each origin. Patterns are in a tree of path segments, whose leaves are split
/// by one literal query item. A value that is found is for the request's origin, or for a host pattern that
/// ends as the request's host does. The caller checks the rest.
struct RouteIndex<Bucket: RouteBucket> {
    /// Among many routes a look-up is slowed by cache misses. So a route's nodes lie side by side in one array, and
    /// each holds only what most of them need: one literal child and one bucket.
    private struct Node {
        var firstText = ""
        /// The patterns that end here and have no literal query item.
        var bucket = Bucket()
        /// The child for the segment `firstText`.
        var first: Link?
        /// The child for a segment with a wildcard.
        var wildcard: Link?
        /// The child for `**`, which stays active on every further segment.
        var descent: Link?
    }

    /// A place in `nodes`.
    private typealias Link = Int32

    private struct Key: Hashable {
        let node: Link
        let text: String
    }

    private struct Origin {
        var exact: [String: Bucket] = [:]
        var root: Link?
    }

    private var nodes: [Node] = []
    /// Each node's literal children after its first.
    private var children: [Key: Link] = [:]
    /// The patterns that have a literal query item, by the node where they end and one such item.
    private var buckets: [Key: Bucket] = [:]
    /// The values for any origin are under "".
    private var origins: [String: Origin] = [:]
    private var hasWildHosts = false

    private let splitsByQuery: Bool

    /// - Parameter splitsByQuery: Without it, equal patterns are sure to share a bucket.
    init(splitsByQuery: Bool = true) { self.splitsByQuery = splitsByQuery }

    /// Lets `add` put a value in the bucket for `url`.
    ///
    /// - Parameter admitsItems: Whether the value matches requests with query items that `url` does not list.
    mutating func insert(
        at url: URLPattern, ignoresOrigin: Bool = false, admitsItems: Bool = false, _ add: (inout Bucket) -> Void
    ) {
        let origin = ignoresOrigin ? "" : url.host?.widest ?? url.normal.origin
        hasWildHosts = hasWildHosts || url.hasWildHost
        if url.isExact && !admitsItems {
            return add(&origins[origin, default: Origin()].exact[url.normal.target, default: Bucket()])
        }
        var node = origins[origin]?.root ?? newNode()
        origins[origin, default: Origin()].root = node
        for (index, text) in url.normal.segments.enumerated() {
            // A search follows a run of `**` recursively, so the tree must stay shallow. The rest counts as `**`.
            let isTooDeep = index == 64
            let child: Link
            if text == "**" || isTooDeep {
                child = self[node].descent ?? newNode()
                self[node].descent = child
            } else if url.segments?[index].isLiteral == false {
                child = self[node].wildcard ?? newNode()
                self[node].wildcard = child
            } else {
                child = self.child(of: node, for: text) ?? newChild(of: node, for: text)
            }
            node = child
            if isTooDeep { break }
        }
        let keys = url.items.filter { splitsByQuery && $0.value.isLiteral }
            .map { Key(node: node, text: $0.name + "=" + $0.value.text) }
        let key = keys.min { buckets[$0]?.count ?? 0 < buckets[$1]?.count ?? 0 }
        if let key { add(&buckets[key, default: Bucket()]) } else { add(&nodes[Int(node)].bucket) }
    }

    private subscript(link: Link) -> Node {
        get { nodes[Int(link)] }
        set { nodes[Int(link)] = newValue }
    }

    private mutating func newNode() -> Link {
        nodes.append(Node())
        return Link(nodes.count - 1)
    }

    private mutating func newChild(of node: Link, for text: String) -> Link {
        let child = newNode()
        if self[node].first == nil {
            self[node].firstText = text
            self[node].first = child
        } else {
            children[Key(node: node, text: text)] = child
        }
        return child
    }

    private func child(of node: Link, for text: String) -> Link? {
        guard let first = self[node].first else { return nil }
        return self[node].firstText == text ? first : children[Key(node: node, text: text)]
    }

    /// Calls `visit` with each bucket that may hold a match.
    func search(_ request: ParsedRequest, _ visit: (Bucket) -> Void) {
        let origin = request.url.origin
        if !origin.isEmpty { search(origin, request, visit) }
        search("", request, visit)
        guard hasWildHosts else { return }
        let scheme = origin.cut(at: ":").before
        // A wildcard stands for at least one character after `://`.
        for dot in origin.utf8.indices.dropFirst(scheme.utf8.count + 4) where origin.utf8[dot] == ASCII.period {
            search("\(scheme)://*\(origin[dot...])", request, visit)
        }
    }

    private func search(_ name: String, _ request: ParsedRequest, _ visit: (Bucket) -> Void) {
        guard let origin = origins[name] else { return }
        if let bucket = origin.exact[request.url.target] { visit(bucket) }
        guard let root = origin.root else { return }
        var active: [Link] = []
        var descents: [Link] = []
        func descend(from node: Link) {
            guard let descent = self[node].descent else { return }
            if !descents.contains(descent) { descents.append(descent) }
            descend(from: descent)
        }
        func enter(_ node: Link?) {
            guard let node else { return }
            active.append(node)
            descend(from: node)
        }
        enter(root)
        for segment in request.segments {
            let current = descents.isEmpty ? active : active + descents
            active = []
            for node in current {
                enter(child(of: node, for: segment))
                enter(self[node].wildcard)
            }
        }
        for node in active + descents {
            if self[node].bucket.count > 0 { visit(self[node].bucket) }
            for item in request.url.query where !buckets.isEmpty {
                if let bucket = buckets[Key(node: node, text: item.name + "=" + item.value)] { visit(bucket) }
            }
        }
    }
}
#endif
