#if HAS_ENGINE
// Follows a request from its entry in the journal to its end, and tells its door and the observers.
extension Engine {
    /// Enters a new request. With an outcome it also answers the door; without, the door waits for `hand(_:to:)`.
    func admit(_ tracked: TrackedRequest, outcome given: Outcome?, completion: @escaping @Sendable (Outcome) -> Void)
        -> (any Ticket)?
    {
        var outcome = given
        var isOver = false
        let notice = journal.withLock { journal in
            // The engine may have been closed since the stub was chosen.
            if let reason = journal.refusal { outcome = .failure("\(tracked.entry.request) failed: \(reason)") }
            tracked.entry.number = journal.nextRequestNumber()
            if let known = outcome { outcome = tracked.accept(known, in: self) }
            isOver = outcome != nil && outcome?.ticket == nil
            if !isOver {
                tracked.engine = self
                if outcome == nil { tracked.completion = completion }
            }
            return journal.enter(tracked, isOver: isOver)
        }
        if let notice {
            let entry = audit(notice)
            for observer in notice.observers {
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
        var notice: Journal.Notice?
        let completion: (@Sendable (Outcome) -> Void)? = journal.withLock { journal in
            guard let completion = tracked.completion else { return nil }
            tracked.completion = nil
            tracked.task = nil
            outcome = tracked.accept(given, in: self)
            if outcome.ticket == nil {
                journal.charge(tracked, given.reply?.body.count ?? 0)
                notice = journal.retire(tracked)
            }
            return completion
        }
        tellOfAnswer(notice)
        if let completion { completion(outcome) } else { given.abandon() }
    }

    /// Adds what a door reports to a request's entry.
    func record(_ event: ResponseEvent, of tracked: TrackedRequest) {
        var notice: Journal.Notice?
        let ended: (task: Task<Void, Never>?, stream: Delivery?)? = journal.withLock { journal in
            guard tracked.isOutstanding else { return nil }
            if keepsJournal { journal.charge(tracked, tracked.add(event)) }
            guard event.isEnd else { return nil }
            let waiting = (tracked.task, tracked.stream)
            notice = journal.retire(tracked)
            return waiting
        }
        guard let ended else { return }
        if case .end(let error as SeedbedError) = event { note(error.message, at: tracked.site) }
        ended.task?.cancel()
        ended.stream?.close()
        tellOfAnswer(notice)
    }

    /// Ends a request because the engine is closed. That is no fault of the test.
    func cutOff(_ tracked: TrackedRequest, reason: String) {
        if TrackedSocket(tracked: tracked, engine: self).push(.drop) { return }
        var notice: Journal.Notice?
        let tellDoor: (() -> Void)? = journal.withLock { journal in
            guard tracked.isOutstanding else { return nil }
            let error = SeedbedError.invalid("\(tracked.entry.request) failed: \(reason)")
            let (task, completion, stream) = (tracked.task, tracked.completion, tracked.stream)
            let onCutOff = tracked.onCutOff
            tracked.cutOffError = error
            _ = tracked.add(.end(error))
            notice = journal.retire(tracked)
            return {
                task?.cancel()
                completion?(.failure(error.message))
                stream?.send(.end(error))
                onCutOff?(error)
            }
        }
        tellOfAnswer(notice)
        tellDoor?()
    }

    private func tellOfAnswer(_ notice: Journal.Notice?) {
        guard let notice else { return }
        let entry = audit(notice)
        for observer in notice.observers { observer.onAnswer?(entry) }
    }
}
#endif
