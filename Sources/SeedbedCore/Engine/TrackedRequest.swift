#if HAS_ENGINE
import Foundation

/// One request on its way through an engine, and afterwards its place in the journal. The engine's lock guards it.
final class TrackedRequest: Ticket, @unchecked Sendable {
    let number: Int
    var entry: JournalEntry
    /// The bytes that count against the journal's limit.
    var cost: Int
    /// Set until the answer is known.
    var engine: Engine?
    /// Set while a gate or a closure keeps the door waiting.
    var completion: (@Sendable (Outcome) -> Void)?
    var task: Task<Void, Never>?
    private let lock: NSLock

    init(_ request: StubRequest, number: Int, lock: NSLock) {
        self.number = number
        self.lock = lock
        cost = request.body.count + request.url.utf8.count
        entry = JournalEntry(request)
        entry.number = number
    }

    func abandon() {
        lock.withLock { engine }?.settle(
            self, Outcome(ResponsePlan(ending: .error(NSURLErrorCancelled)), answerer: ""), tells: false)
    }

    func report(_ reply: ResponsePlan, done: @escaping @Sendable () -> Void) {
        lock.withLock { engine }?.settle(self, Outcome(reply, answerer: ""), tells: false)
        done()
    }
}
#endif
