#if HAS_ENGINE
/// Which host each route belongs to, in a server that ignores hosts. It could not tell two hosts' stubs for one route
/// apart.
struct HostClaims {
    /// By the route's shape and method. The stubs of one list are for one host, and some may have been removed.
    private var claims: [String: [String?: [InstalledStub]]] = [:]

    /// Throws if a stub collides with an earlier one. All of `stubs` then count as removed.
    mutating func claim(for stubs: [InstalledStub]) throws {
        for stub in stubs where stub.matcher.ignoresOrigin && !stub.matcher.url.normal.origin.isEmpty {
            // A spec gives an operation the same answer under each of its servers, and yields to any other stub.
            if stub.stub.isFallback || stub.isCollection { continue }
            guard let rival = Self.claim(for: stub, in: &claims[stub.matcher.url.shape, default: [:]]) else { continue }
            for stub in stubs { stub.isRemoved = true }
            throw SeedbedError.invalid(
                "\(rival.stub) and \(stub.stub) collide, since a server ignores hosts. Name the one to serve, "
                    + "with --origin \(stub.matcher.url.normal.origin) or StubServer's origin.")
        }
    }

    /// Adds a stub to its route's lists, or returns the one that it collides with.
    private static func claim(for stub: InstalledStub, in lists: inout [String?: [InstalledStub]]) -> InstalledStub? {
        let method = stub.stub.pattern.method
        for other in Array(lists.keys) where method == nil || other == nil || other == method {
            while lists[other]?.last?.isRemoved == true { lists[other]?.removeLast() }
            if let rival = lists[other]?.last, rival.matcher.url.normal.host != stub.matcher.url.normal.host {
                return rival
            }
        }
        lists[method, default: []].append(stub)
        return nil
    }
}
#endif
