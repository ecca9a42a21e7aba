#if HAS_ENGINE
/// The requests of no scope that were refused while a scope was open. Any of them may have been its test's.
package struct Strays: Sendable {
    private static let limit = 1000

    package private(set) var requests: [StubRequest] = []
    /// Those that came after the limit was reached.
    package private(set) var dropped = DroppedRequests()

    mutating func add(_ request: StubRequest) {
        if requests.count < Self.limit {
            requests.append(request)
        } else {
            dropped.add(method: request.method, url: request.url)
        }
    }
}

extension Engine {
    package var strays: Strays { lock.withLock { journal.strays } }

    package func noteStray(_ request: StubRequest) { lock.withLock { journal.strays.add(request) } }
}
#endif
