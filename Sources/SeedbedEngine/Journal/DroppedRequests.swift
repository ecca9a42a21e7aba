#if HAS_ENGINE
/// What is remembered of the requests that a journal has dropped.
package struct DroppedRequests: Sendable {
    private struct Route: Hashable {
        let method: String
        let url: String
    }

    package private(set) var count = 0
    /// `nil` once there were too many different ones to keep.
    private var routes: Set<Route>? = []
    /// An app that fills the journal mostly polls, and comparing a URL costs less than hashing it.
    private var latest: Route?

    mutating func add(method: String, url: String) {
        count += 1
        let route = Route(method: method, url: url)
        guard routes != nil, route != latest else { return }
        latest = route
        routes?.insert(route)
        if routes?.count == 1000 { routes = nil }
    }

    /// False only if `matchesRoute` is known to refuse the method and URL of each one.
    package func mayInclude(_ matchesRoute: (StubRequest) -> Bool) -> Bool {
        routes?.contains { matchesRoute(StubRequest(method: $0.method, url: $0.url)) } ?? true
    }
}
#endif
