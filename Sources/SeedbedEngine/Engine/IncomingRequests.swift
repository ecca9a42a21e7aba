#if HAS_ENGINE
/// The requests that the app has started, but that cannot be resolved yet because their bodies are still being read.
struct IncomingRequests {
    private var requests: [Int: StubRequest] = [:]
    private var nextID = 0

    var all: [StubRequest] { Array(requests.values) }

    mutating func add(_ request: StubRequest) -> Int {
        nextID += 1
        requests[nextID] = request
        return nextID
    }

    mutating func remove(_ id: Int) { requests[id] = nil }
}

extension Engine {
    /// Remembers a request while its body is being read. If the test ends meanwhile and no stub matches the request,
    /// the test still fails with a miss.
    ///
    /// - Parameter read: Reads the body and resolves the request.
    /// - Returns: The closure to run in place of `read`.
    package func trackIncoming(_ request: StubRequest, during read: @escaping @Sendable () -> Void)
        -> @Sendable () -> Void
    {
        let id = incoming.withLock { $0.add(request) }
        return {
            read()
            self.incoming.withLock { $0.remove(id) }
        }
    }

    func noteMissesAmongIncomingRequests() {
        let requests = incoming.withLock { $0.all }
        guard !requests.isEmpty, policy == .fail else { return }
        for request in requests where match(request) == nil && !rules(for: request).answers {
            note(explainMiss(request), at: nil, isMiss: true)
        }
    }
}
#endif
