#if HAS_ENGINE
/// Requests that were refused because they belonged to no scope. Each scope that was open at the time keeps them,
/// because its test may have made them.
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
#endif
