#if HAS_ENGINE
/// The latest requests, bounded in number and in the bytes that only the journal keeps alive.
struct Journal {
    private var slots: [TrackedRequest?] = []
    private var first = 0
    private var bytes = 0
    private(set) var dropped = DroppedRequests()
    var strays = Strays()

    var requests: [TrackedRequest] { slots[first...].compactMap { $0 } }
    var entries: [JournalEntry] { slots[first...].compactMap { $0?.entry } }

    /// The request with this number, if it is among the latest few thousand.
    func recent(number: Int) -> TrackedRequest? {
        slots[first...].suffix(Engine.recentRequests).last { $0?.entry.number == number } ?? nil
    }

    mutating func append(_ tracked: TrackedRequest) {
        slots.append(tracked)
        grow(by: tracked.cost)
    }

    /// Counts further bytes of a request, if it is still here.
    mutating func charge(_ tracked: TrackedRequest, _ cost: Int) {
        guard first < slots.count, let oldest = slots[first], oldest.entry.number <= tracked.entry.number else {
            return
        }
        grow(by: cost)
    }

    /// Drops the oldest requests until the limits hold again.
    private mutating func grow(by cost: Int) {
        bytes += cost
        while slots.count - first > Limits.journalEntries || bytes > Limits.bytes && slots.count - first > 1 {
            if let gone = slots[first].take() {
                bytes -= gone.cost
                dropped.add(method: gone.entry.request.method, url: gone.entry.request.url)
            }
            first += 1
        }
        if first >= Limits.journalEntries {
            slots.removeFirst(first)
            first = 0
        }
    }
}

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
