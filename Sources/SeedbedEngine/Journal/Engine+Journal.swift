#if HAS_ENGINE
// Reading and observing the journal.
extension Engine {
    /// Is told of requests. Its closures may use the engine.
    package struct Observer: Sendable {
        package var onRequest: (@Sendable (JournalEntry) -> Void)?
        /// Called once for each request, when its answer has ended.
        package var onAnswer: (@Sendable (JournalEntry) -> Void)?
        /// Called for each warning that a test would get at its end.
        package var onWarning: (@Sendable (String) -> Void)?

        package init(
            onRequest: (@Sendable (JournalEntry) -> Void)? = nil, onAnswer: (@Sendable (JournalEntry) -> Void)? = nil,
            onWarning: (@Sendable (String) -> Void)? = nil
        ) {
            self.onRequest = onRequest
            self.onAnswer = onAnswer
            self.onWarning = onWarning
        }
    }

    /// How many of the latest requests `withdrawAnswer` can still correct.
    package static let recentRequests = 4096

    /// The retained entries, and how many older ones were dropped.
    package var history: (entries: [JournalEntry], dropped: Int) {
        journal.withLock { ($0.log.entries, $0.log.dropped.count) }
    }

    package func clearJournal() { journal.withLock { $0.clear() } }

    /// Returns the journal as it is at that instant, so that the observer neither misses nor repeats an entry.
    @discardableResult
    package func observe(_ observer: Observer) -> (id: Int, entries: [JournalEntry], dropped: DroppedRequests) {
        journal.withLock { ($0.add(observer), $0.log.entries, $0.log.dropped) }
    }

    package func stopObserving(_ id: Int) { journal.withLock { $0.removeObserver(id) } }

    /// Corrects the entry of a request that was answered at once, but whose app had given up before the answer came.
    package func withdrawAnswer(number: Int, error: any Error) {
        journal.withLock { $0.log.recent(number: number)?.entry.reply = Reply(ending: .error(error.urlErrorCode)) }
    }

    package var strays: Strays { journal.withLock { $0.strays } }

    package func noteStray(_ request: StubRequest) { journal.withLock { $0.strays.add(request) } }
}
#endif
