#if HAS_ENGINE
import Foundation

/// Matches requests to stubs, advances sequences and states, and keeps the journal. Every door asks one of these.
package final class Engine: @unchecked Sendable {
    /// Something that should fail the test that owns the engine.
    package struct Problem: Sendable {
        package let message: String
        /// The stub's line, for a closure that threw.
        package let site: CallSite?
        package let isMiss: Bool
    }

    /// Is told of requests, outside the lock.
    package struct Observer: Sendable {
        package var onRequest: (@Sendable (JournalEntry) -> Void)?
        /// Called once for each request, when its answer is known.
        package var onAnswer: (@Sendable (JournalEntry) -> Void)?

        package init(
            onRequest: (@Sendable (JournalEntry) -> Void)? = nil, onAnswer: (@Sendable (JournalEntry) -> Void)? = nil
        ) {
            self.onRequest = onRequest
            self.onAnswer = onAnswer
        }
    }

    /// Nested engines share their lock, so that a sequence or a state of an outer one also changes atomically.
    let lock: NSLock
    /// The engines of the enclosing scopes, innermost first.
    let outer: [Engine]
    let keepsJournal: Bool
    package let ignoresOrigin: Bool
    /// Whether a request may go on to the network. A server's may not.
    let forwards: Bool

    @exclusivity(unchecked) var table = StubTable()
    @exclusivity(unchecked) var journal = Journal()
    var states: Set<String> = []
    var unmatched: Stubs.Unmatched
    /// Why every request fails: a broken setting, or the end of the scope.
    var refusal: String?
    var problems: [Problem] = []
    var outstanding: [Int: TrackedRequest] = [:]
    var observers: [(id: Int, observer: Observer)] = []
    /// Counts in the outermost engine only.
    var requestCount = 0
    private var nextID = 0

    package init(
        unmatched: Stubs.Unmatched, parent: Engine? = nil, ignoresOrigin: Bool = false, keepsJournal: Bool = true,
        forwards: Bool = true
    ) {
        lock = parent?.lock ?? NSLock()
        outer = parent.map { [$0] + $0.outer } ?? []
        self.unmatched = unmatched
        self.ignoresOrigin = ignoresOrigin
        self.keepsJournal = keepsJournal
        self.forwards = forwards
    }

    package var policy: Stubs.Unmatched { lock.withLock { unmatched } }

    // MARK: Journal

    /// The retained entries, and how many older ones were dropped.
    package var history: (entries: [JournalEntry], dropped: Int) {
        lock.withLock { (journal.entries, journal.dropped) }
    }

    package func clearJournal() { lock.withLock { journal = Journal() } }

    /// Returns the journal as it is at that instant, so that the observer neither misses nor repeats an entry.
    @discardableResult
    package func observe(_ observer: Observer) -> (id: Int, entries: [JournalEntry]) {
        let id = newID()
        return lock.withLock {
            observers.append((id, observer))
            return (id, journal.entries)
        }
    }

    package func stopObserving(_ id: Int) { lock.withLock { observers.removeAll { $0.id == id } } }

    /// Keeps a problem for the end of the test, unless it repeats one or there are plenty.
    package func note(_ message: String, at site: CallSite?, isMiss: Bool = false) {
        lock.withLock {
            guard problems.count(where: { $0.isMiss == isMiss }) < 20,
                !problems.contains(where: { $0.message == message })
            else { return }
            problems.append(Problem(message: message, site: site, isMiss: isMiss))
        }
    }

    /// Fails what is outstanding and every later request with `reason`. Returns the problems, once.
    @discardableResult
    package func close(reason: String) -> [Problem] {
        let records = lock.withLock {
            refusal = reason
            return outstanding.values.sorted { $0.number < $1.number }
        }
        for record in records { settle(record, .failure("\(record.entry.request) failed: \(reason)"), tells: true) }
        return lock.withLock {
            defer { problems = [] }
            return problems
        }
    }

    func newID() -> Int {
        lock.withLock {
            nextID += 1
            return nextID - 1
        }
    }
}
#endif
