#if HAS_ENGINE
/// The latest requests, bounded in number and in the bytes that only the journal keeps alive.
struct RequestLog {
    private var slots: [TrackedRequest?] = []
    private var first = 0
    private var bytes = 0
    private(set) var dropped = DroppedRequests()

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
#endif
