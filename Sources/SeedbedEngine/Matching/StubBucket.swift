#if HAS_ENGINE
/// The stubs that share a place in a `RouteIndex`.
///
/// The first few are in a list. Each further one is filed under the rarest exact value that its conditions ask for, so
/// that a request is compared only with stubs whose value it has.
struct StubBucket: RouteBucket {
    private struct Key: Hashable {
        /// A place in `Conditions.kinds`.
        let kind: Int
        let fingerprint: Int
    }

    /// A class keeps a bucket without branches small.
    private final class Branches {
        /// By kind and fingerprint.
        var children: [Int: [Int: StubBucket]] = [:]
        var frequencies: [Key: Int] = [:]
        var count = 0
    }

    private static let listLength = 3
    private static let maximumDepth = 8

    /// In rising order of precedence.
    private var stubs: [InstalledStub] = []
    private var branches: Branches?

    var count: Int { stubs.count + (branches?.count ?? 0) }

    mutating func insert(_ stub: InstalledStub) { insert(stub, under: []) }

    /// - Parameter path: The keys that lead to this bucket.
    private mutating func insert(_ stub: InstalledStub, under path: [Key]) {
        guard stubs.count >= Self.listLength, path.count < Self.maximumDepth else { return list(stub) }
        let keys = stub.matcher.pattern.conditions.all
            .flatMap { kind, condition in condition.fingerprints.map { Key(kind: kind, fingerprint: $0) } }
            .filter { !path.contains($0) }
        let branches = branches ?? Branches()
        for key in keys { branches.frequencies[key, default: 0] += 1 }
        guard let rarest = keys.min(by: { branches.frequencies[$0, default: 0] < branches.frequencies[$1, default: 0] })
        else { return list(stub) }
        branches.children[rarest.kind, default: [:]][rarest.fingerprint, default: StubBucket()]
            .insert(stub, under: path + [rarest])
        branches.count += 1
        self.branches = branches
    }

    private mutating func list(_ stub: InstalledStub) {
        var (low, high) = (0, stubs.count)
        while low < high {
            let middle = (low + high) / 2
            if stubs[middle].outranks(stub) { high = middle } else { low = middle + 1 }
        }
        stubs.insert(stub, at: low)
    }

    /// Calls `visit` with each list that may hold a match, in which precedence rises.
    func search(_ request: ParsedRequest, _ visit: ([InstalledStub]) -> Void) {
        if let branches {
            for (kind, children) in branches.children {
                if RequestPattern.Conditions.kinds[kind].readsBody && request.bodyProblem != nil {
                    for child in children.values { child.search(request, visit) }
                } else {
                    for value in request.fingerprints(ofKind: kind) { children[value]?.search(request, visit) }
                }
            }
        }
        visit(stubs)
    }
}
#endif
