#if HAS_ENGINE
/// Answers the requests of one scope. Every door asks one of these.
///
/// The engine itself has no state that changes. It leads a request through its parts, each behind a lock of its own:
/// `Routes` chooses the stub, `Journal` follows the request to its end, and `Problems` keeps what should fail the test.
/// Predicates, stubs' closures, observers and doors are called with no lock held, so they may use the engine.
///
/// Where locks nest, they are taken in this order: `itemLock`, `routes`, `journal`, `problems`.
package final class Engine: Sendable {
    /// The engine of the enclosing scope.
    let parent: Engine?
    let keepsJournal: Bool
    /// Whether it follows each request to its end, so that it can end those that are open.
    let tracksRequests: Bool
    package let ignoresOrigin: Bool
    /// `nil` unless the engine is a server's.
    let serving: Serving?

    let routes: ScopeLocked<Routes>
    let journal: ScopeLocked<Journal>
    let problems = Locked(Problems())
    let incoming = Locked(IncomingRequests())
    /// The lock of every `ItemStore` in this scope and those around it, so that one step can span several collections.
    let itemLock: NSRecursiveLock
    /// Counts the finished requests that are still being checked against the contracts.
    let audits: DispatchGroup

    package init(
        unmatched: Stubs.Unmatched = .fail, parent: Engine? = nil, ignoresOrigin: Bool = false,
        keepsJournal: Bool = true,
        tracksRequests: Bool = false,
        serving: Serving? = nil
    ) {
        let audits = DispatchGroup()
        self.parent = parent
        self.ignoresOrigin = ignoresOrigin
        self.keepsJournal = keepsJournal
        self.tracksRequests = keepsJournal || tracksRequests
        self.serving = serving
        self.audits = audits
        itemLock = parent?.itemLock ?? NSRecursiveLock()
        routes = ScopeLocked(inside: parent?.routes) {
            Routes(inside: $0, defaultPolicy: unmatched, takesPolicyFromStubs: serving == nil)
        }
        journal = ScopeLocked(inside: parent?.journal) {
            Journal(inside: $0, keepsEntries: keepsJournal, audits: audits)
        }
    }

    /// Fails what is outstanding and every later request with `reason`. Returns the problems, once.
    @discardableResult
    package func close(reason: String) -> [Problem] {
        noteMissesAmongIncomingRequests()
        let unfinished = routes.withLock { routes in
            routes.close(reason: reason)
            return journal.withLock { $0.close(reason: reason) }
        }
        for tracked in unfinished { cutOff(tracked, reason: reason) }
        audits.wait()
        return takeProblems()
    }
}
#endif
