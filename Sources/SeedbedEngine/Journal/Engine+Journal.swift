#if HAS_ENGINE
// Keeping the journal, and telling its observers.
extension Engine {
    /// Is told of requests, outside the lock.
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

    /// How far back an answer can be withdrawn.
    package static let recentRequests = 4096

    /// The retained entries, and how many older ones were dropped.
    package var history: (entries: [JournalEntry], dropped: Int) {
        lock.withLock { (journal.entries, journal.dropped.count) }
    }

    package func clearJournal() { lock.withLock { journal = Journal() } }

    /// Returns the journal as it is at that instant, so that the observer neither misses nor repeats an entry.
    @discardableResult
    package func observe(_ observer: Observer) -> (id: Int, entries: [JournalEntry], dropped: DroppedRequests) {
        let id = newID()
        return lock.withLock {
            observers.append((id, observer))
            return (id, journal.entries, journal.dropped)
        }
    }

    package func stopObserving(_ id: Int) { lock.withLock { observers.removeAll { $0.id == id } } }

    /// Corrects the entry of a request that was answered at once, but whose app had given up before the answer came.
    package func withdrawAnswer(number: Int, error: any Error) {
        lock.withLock { journal.recent(number: number)?.entry.reply = Reply(ending: .error(error.urlErrorCode)) }
    }

    /// Enters a new request. With an outcome it also answers the door; without, the door waits for `hand(_:to:)`.
    func admit(_ tracked: TrackedRequest, outcome given: Outcome?, completion: @escaping @Sendable (Outcome) -> Void)
        -> (any Ticket)?
    {
        var outcome = given
        var isOver = false
        let news = lock.withLock {
            // The engine may have been closed since the stub was chosen.
            if let reason = currentRefusal { outcome = .failure("\(tracked.entry.request) failed: \(reason)") }
            let root = outer.last ?? self
            root.requestCount += 1
            tracked.entry.number = root.requestCount
            if let known = outcome { outcome = accept(known, for: tracked) }
            isOver = outcome != nil && outcome?.ticket == nil
            if !isOver {
                tracked.engine = self
                outstanding[root.requestCount] = tracked
                if outcome == nil { tracked.completion = completion }
            }
            if keepsJournal { journal.append(tracked) }
            for engine in outer { engine.journal.append(tracked) }
            return self.news(of: tracked, isOver: isOver)
        }
        if let news {
            let entry = audit(news.entry, of: tracked, by: news.contracts)
            for observer in news.observers {
                observer.onRequest?(entry)
                if isOver { observer.onAnswer?(entry) }
            }
        }
        if let outcome { completion(outcome) }
        return isOver ? nil : tracked
    }

    /// Gives a waiting door its outcome, unless the request has ended meanwhile.
    func hand(_ given: Outcome, to tracked: TrackedRequest) {
        var outcome = given
        var news: News?
        let completion: (@Sendable (Outcome) -> Void)? = lock.withLock {
            guard let completion = tracked.completion else { return nil }
            tracked.completion = nil
            tracked.task = nil
            outcome = accept(given, for: tracked)
            if outcome.ticket == nil {
                charge(tracked, given.reply?.body.count ?? 0)
                news = retire(tracked)
            }
            return completion
        }
        tellOfAnswer(news)
        if let completion { completion(outcome) } else { given.abandon() }
    }

    /// Adds what a door reports to a request's entry.
    func record(_ event: ResponseEvent, of tracked: TrackedRequest) {
        var news: News?
        let ended: (task: Task<Void, Never>?, stream: Delivery?)? = lock.withLock {
            guard tracked.engine != nil else { return nil }
            if keepsJournal { charge(tracked, tracked.add(event)) }
            guard event.isEnd else { return nil }
            let waiting = (tracked.task, tracked.stream)
            news = retire(tracked)
            return waiting
        }
        guard let ended else { return }
        if case .end(let error as SeedbedError) = event { note(error.message, at: tracked.site) }
        ended.task?.cancel()
        ended.stream?.close()
        tellOfAnswer(news)
    }

    /// Ends a request because the engine is closed. That is no fault of the test.
    func cutOff(_ tracked: TrackedRequest, reason: String) {
        if TrackedSocket(tracked: tracked, engine: self).push(.drop) { return }
        var news: News?
        let tellDoor: (() -> Void)? = lock.withLock {
            guard tracked.engine != nil else { return nil }
            let error = SeedbedError.invalid("\(tracked.entry.request) failed: \(reason)")
            let (task, completion, stream) = (tracked.task, tracked.completion, tracked.stream)
            let onCutOff = tracked.onCutOff
            tracked.cutOffError = error
            _ = tracked.add(.end(error))
            news = retire(tracked)
            return {
                task?.cancel()
                completion?(.failure(error.message))
                stream?.send(.end(error))
                onCutOff?(error)
            }
        }
        tellOfAnswer(news)
        tellDoor?()
    }

    private func tellOfAnswer(_ news: News?) {
        guard let news else { return }
        let entry = audit(news.entry, of: news.tracked, by: news.contracts)
        for observer in news.observers { observer.onAnswer?(entry) }
    }

    // MARK: Under the lock

    private typealias News = (
        tracked: TrackedRequest, entry: JournalEntry, observers: [Observer], contracts: [any Contract]
    )

    /// Ties an outcome to its request. One that takes time gets a ticket, to which the door reports.
    private func accept(_ given: Outcome, for tracked: TrackedRequest) -> Outcome {
        var outcome = given
        outcome.number = tracked.entry.number
        tracked.entry.reachedNetwork = outcome.alteration != nil
        tracked.entry.wholeReply = outcome.wholeReply
        outcome.socket = link(for: outcome, of: tracked)
        if tracksRequests && outcome.takesTime {
            tracked.stream = outcome.stream
            outcome.ticket = tracked
        } else {
            tracked.finish(with: outcome)
        }
        return outcome
    }

    func charge(_ tracked: TrackedRequest, _ bytes: Int) {
        guard bytes != 0 else { return }
        tracked.cost += bytes
        for engine in chain { engine.journal.charge(tracked, bytes) }
    }

    private func retire(_ tracked: TrackedRequest) -> News? {
        outstanding[tracked.entry.number] = nil
        tracked.engine = nil
        tracked.completion = nil
        tracked.task = nil
        tracked.stream = nil
        tracked.onCutOff = nil
        return news(of: tracked, isOver: true)
    }

    private func news(of tracked: TrackedRequest, isOver: Bool) -> News? {
        func isQuiet(_ engine: Engine) -> Bool { engine.observers.isEmpty && engine.contracts.isEmpty }
        if isQuiet(self) && outer.allSatisfy(isQuiet) { return nil }
        let due = isOver ? chain.flatMap(\.contracts) : []
        if !due.isEmpty { audits.enter() }
        return (tracked, tracked.entry, chain.flatMap(\.observers).map(\.observer), due)
    }
}
#endif
