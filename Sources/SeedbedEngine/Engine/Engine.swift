#if HAS_ENGINE
/// Matches requests to stubs, advances sequences and states, and keeps the journal. Every door asks one of these.
///
/// It is `Sendable` because `lock` guards all that can change.
package final class Engine: @unchecked Sendable {
    /// Something that should fail the test that owns the engine.
    package struct Problem: Sendable {
        package let message: String
        /// The stub's line, for a closure that threw.
        package let site: CallSite?
        package let isMiss: Bool
        /// Whether the test passes all the same.
        package let isWarning: Bool
    }

    /// Runs a stub's closure with whatever task-local values it should have.
    package typealias Surround = @Sendable (@Sendable () async -> Void) async -> Void

    /// Nested engines share their lock, so that a sequence or a state of an outer one also changes atomically.
    let lock: NSLock
    /// The engines of the enclosing scopes, innermost first.
    let outer: [Engine]
    let keepsJournal: Bool
    /// Whether it follows each request to its end, so that it can end those that are open.
    let tracksRequests: Bool
    package let ignoresOrigin: Bool
    /// `nil` unless the engine is a server's.
    let serving: Serving?

    var table = StubTable()
    /// The newest set's first, and each set's in written order.
    var rules: [InstalledRule] = []
    /// The newest set's first.
    var stores: [ItemStore] = []
    /// Guards the items of the stores. It is never taken under `lock`.
    let itemLock: NSRecursiveLock
    var journal = Journal()
    var socketWatcher: (@Sendable () -> Void)?
    var states: Set<String> = []
    private let defaultPolicy: Stubs.Unmatched
    /// The policy of each set that has one. The newest is last, and holds.
    var policies: [(layer: Int, policy: Stubs.Unmatched)] = []
    var fixedNow: Date?
    var coding: JSONCoding?
    var probedURLs: Set<String> = []
    /// The requests that have started, and whose bodies are still being read.
    private var expected: [Int: StubRequest] = [:]
    /// Why every request fails: a broken setting, or the end of the scope.
    var refusal: String?
    private var problems: [Problem] = []
    /// How many of the problems have been handed over.
    private var problemsTaken = 0
    var contracts: [any Contract] = []
    /// The finished requests that are still being held to the contracts.
    let audits = DispatchGroup()
    var outstanding: [Int: TrackedRequest] = [:]
    var observers: [(id: Int, observer: Observer)] = []
    /// Counts in the outermost engine only.
    var requestCount = 0
    private(set) var closureSurround: Surround = { await $0() }
    private var nextID = 0

    package init(
        unmatched: Stubs.Unmatched = .fail, parent: Engine? = nil, ignoresOrigin: Bool = false,
        keepsJournal: Bool = true,
        tracksRequests: Bool = false,
        serving: Serving? = nil
    ) {
        lock = parent?.lock ?? NSLock()
        itemLock = parent?.itemLock ?? NSRecursiveLock()
        outer = parent.map { [$0] + $0.outer } ?? []
        defaultPolicy = unmatched
        self.ignoresOrigin = ignoresOrigin
        self.keepsJournal = keepsJournal
        self.tracksRequests = keepsJournal || tracksRequests
        self.serving = serving
    }

    var unmatched: Stubs.Unmatched { policies.last?.policy ?? outer.first?.unmatched ?? defaultPolicy }

    package var policy: Stubs.Unmatched { lock.withLock { unmatched } }

    /// This engine and those around it, innermost first.
    var chain: [Engine] { [self] + outer }
    /// Why every request fails, here or in a scope around this one. Read it under the lock.
    var currentRefusal: String? { refusal ?? outer.first { $0.refusal != nil }?.refusal }

    package func surroundClosures(with surround: @escaping Surround) { lock.withLock { closureSurround = surround } }

    // MARK: Ending

    /// Keeps a problem for the end of the test, unless it repeats one or there are plenty.
    package func note(_ message: String, at site: CallSite?, isMiss: Bool = false, isWarning: Bool = false) {
        let warned: [Observer] = lock.withLock {
            guard problems.count(where: { $0.isMiss == isMiss && $0.isWarning == isWarning }) < 20,
                !problems.contains(where: { $0.message == message })
            else { return [] }
            problems.append(Problem(message: message, site: site, isMiss: isMiss, isWarning: isWarning))
            return isWarning ? observers.map(\.observer) : []
        }
        for observer in warned { observer.onWarning?(message) }
    }

    /// Every problem so far, whether or not it has been taken.
    package var allProblems: [Problem] { lock.withLock { problems } }

    /// The problems that no earlier call, and no `close`, has returned.
    package func takeProblems() -> [Problem] {
        lock.withLock {
            defer { problemsTaken = problems.count }
            return Array(problems[problemsTaken...])
        }
    }

    /// Wraps `read`, which resolves `request` once it has the body, so that a miss counts even if the engine closes first.
    package func expect(_ request: StubRequest, from read: @escaping @Sendable () -> Void) -> @Sendable () -> Void {
        let id = newID()
        lock.withLock { expected[id] = request }
        return {
            read()
            self.lock.withLock { self.expected[id] = nil }
        }
    }

    /// Fails what is outstanding and every later request with `reason`. Returns the problems, once.
    @discardableResult
    package func close(reason: String) -> [Problem] {
        for request in lock.withLock({ unmatched == .fail ? Array(expected.values) : [] })
        where match(request) == nil && !rules(for: request).answers {
            note(explainMiss(request), at: nil, isMiss: true)
        }
        let unfinished = lock.withLock {
            refusal = reason
            return outstanding.sorted { $0.key < $1.key }.map(\.value)
        }
        for tracked in unfinished { cutOff(tracked, reason: reason) }
        audits.wait()
        return takeProblems()
    }

    func newID() -> Int {
        lock.withLock {
            nextID += 1
            return nextID - 1
        }
    }
}
#endif
