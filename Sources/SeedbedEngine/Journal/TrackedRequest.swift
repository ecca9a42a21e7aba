#if HAS_ENGINE
/// One request on its way through an engine, and afterwards its place in the journal.
///
/// Once it is in a `Journal` it is part of that journal's state, and shares its lock. That makes it `Sendable`.
final class TrackedRequest: Ticket, @unchecked Sendable {
    var entry: JournalEntry
    /// The bytes that count against the journal's limit.
    var cost: Int
    /// Set until the answer has ended.
    var engine: Engine?
    /// Set while a gate or a closure keeps the door waiting.
    var completion: (@Sendable (Outcome) -> Void)?
    var task: Task<Void, Never>?
    /// The test's pushes, which end with the request.
    var stream: Delivery?
    /// Ends the answer that the door is handing over at its own pace.
    var onCutOff: (@Sendable (SeedbedError) -> Void)?
    /// Set if the engine closed before the answer had ended.
    var cutOffError: SeedbedError?
    /// Set while a WebSocket is open.
    var conversation: SocketConversation?
    /// The stub that answers.
    var answerer: InstalledStub?
    private(set) var isAnswerEdited = false
    private(set) var editedRequest: StubRequest?
    private let lock: NSLock
    private let started: DispatchTime
    /// Seconds from the start to the latest event.
    private var lastEvent = 0.0
    /// Whether the body's pieces and their times are worth keeping.
    private var isStream = false

    init(_ request: StubRequest, lock: NSLock) {
        self.lock = lock
        started = .now()
        cost = request.body.count + request.url.utf8.count
        entry = JournalEntry(request)
    }

    /// The request that is answered. It is the entry's, unless a `TrafficEditor` has changed it.
    var request: StubRequest { editedRequest ?? entry.request }
    var isOutstanding: Bool { engine != nil }
    var site: CallSite? { answerer?.stub.pattern.site }

    func report(_ event: ResponseEvent, done: (@Sendable () -> Void)?) {
        lock.withLock { engine }?.record(event, of: self)
        done?()
    }

    func whenCutOff(_ action: @escaping @Sendable (SeedbedError) -> Void) {
        let error: SeedbedError? = lock.withLock {
            if isOutstanding { onCutOff = action }
            return cutOffError
        }
        if let error { action(error) }
    }

    // MARK: Filling in the entry

    /// Puts the request that the app sent into the entry, in place of the edited one.
    func journal(asSent sent: StubRequest) {
        editedRequest = entry.request
        entry.request.url = sent.url
        entry.request.headers = sent.headers
        entry.request.body = sent.body
    }

    /// Ties an outcome to the request. One that takes time gets a ticket, to which the door reports.
    func accept(_ given: Outcome, in engine: Engine) -> Outcome {
        var outcome = given
        outcome.number = entry.number
        entry.reachedNetwork = outcome.alteration != nil
        entry.wholeReply = outcome.wholeReply
        isAnswerEdited = outcome.isEdited
        outcome.socket = engine.link(for: outcome, of: self)
        if engine.tracksRequests && outcome.takesTime {
            stream = outcome.stream
            outcome.ticket = self
        } else {
            finish(with: outcome)
        }
        return outcome
    }

    /// Takes an answer that is all there at once.
    private func finish(with outcome: Outcome) {
        entry.reply = outcome.reply
        entry.explanation = outcome.explanation
        entry.duration = elapsed
    }

    /// Adds what the app got to the entry. Returns how many bytes more the journal holds.
    func add(_ event: ResponseEvent) -> Int {
        let now = elapsed
        let pause = min(now.inSeconds - lastEvent, Limits.delaySeconds)
        lastEvent = now.inSeconds
        switch event {
        case .head(let head, _):
            isStream = head.chunks != nil
            var reply = Reply(status: head.status, headers: head.headers, mediaType: head.mediaType)
            reply.chunks = []
            reply.delay = pause
            reply.ending = .hang
            entry.reply = reply
            return 0
        case .data(let data):
            return append(data, after: pause)
        case .end(let error):
            finish(error)
            entry.duration = now
            return 0
        }
    }

    var elapsed: Duration { .nanoseconds(DispatchTime.now().uptimeNanoseconds - started.uptimeNanoseconds) }

    private func append(_ data: Data, after pause: Double) -> Int {
        guard let length = entry.reply?.body.count, !data.isEmpty else { return 0 }
        entry.isBodyCut = entry.isBodyCut || length + data.count > Limits.bytes
        guard !entry.isBodyCut else { return 0 }
        entry.reply?.appendChunk(data, delay: pause)
        return data.count
    }

    private func finish(_ error: (any Error)?) {
        if entry.reply == nil { entry.reply = Reply() }
        entry.reply?.ending = error.map { .error($0.urlErrorCode) } ?? .complete
        entry.explanation = (error as? SeedbedError)?.message
        if error == nil && !isStream { entry.reply?.chunks = nil }
    }
}
#endif
