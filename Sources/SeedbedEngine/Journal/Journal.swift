#if HAS_ENGINE
/// A scope's requests, those that have ended and those that are outstanding, and who is to be told of them.
///
/// An engine keeps it in a `ScopeLocked`, so a request has the same number and place in every scope around. It calls no
/// door and no observer itself, but returns what the engine should tell them.
final class Journal {
    /// What to tell the observers of a request, and the contracts to check it against first.
    struct Notice {
        let tracked: TrackedRequest
        let entry: JournalEntry
        let observers: [Engine.Observer]
        let contracts: [any Contract]
    }

    /// The journals of the enclosing scopes, innermost first.
    private let outer: [Journal]
    private let keepsEntries: Bool
    /// Entered for each notice that has contracts. The engine leaves it when it has checked them.
    private let audits: DispatchGroup

    private(set) var log = RequestLog()
    var strays = Strays()
    var socketWatcher: (@Sendable () -> Void)?
    private(set) var ownContracts: [any Contract] = []
    private var outstanding: [Int: TrackedRequest] = [:]
    private var observers: [(id: Int, observer: Engine.Observer)] = []
    private var nextObserverID = 0
    /// Only the outermost journal counts.
    private var requestCount = 0
    private var ownRefusal: String?

    init(inside parent: Journal?, keepsEntries: Bool, audits: DispatchGroup) {
        outer = parent.map { [$0] + $0.outer } ?? []
        self.keepsEntries = keepsEntries
        self.audits = audits
    }

    /// This journal and those around it, innermost first.
    private var chain: [Journal] { [self] + outer }

    /// Why no request is accepted any more, here or in a scope around this one.
    var refusal: String? { ownRefusal ?? outer.first?.refusal }

    func clear() {
        log = RequestLog()
        strays = Strays()
    }

    /// Refuses later requests, and returns the outstanding ones in their order.
    func close(reason: String) -> [TrackedRequest] {
        ownRefusal = reason
        return outstanding.sorted { $0.key < $1.key }.map(\.value)
    }

    // MARK: Observers and contracts

    var ownObservers: [Engine.Observer] { observers.map(\.observer) }
    var allContracts: [any Contract] { chain.flatMap(\.ownContracts) }
    var allSocketWatchers: [@Sendable () -> Void] { chain.compactMap(\.socketWatcher) }

    func add(_ observer: Engine.Observer) -> Int {
        defer { nextObserverID += 1 }
        observers.append((nextObserverID, observer))
        return nextObserverID
    }

    func removeObserver(_ id: Int) { observers.removeAll { $0.id == id } }

    /// Takes on further contracts. If stubs are replaced by ones that bring no contract, the old contracts stay.
    func adopt(_ new: [any Contract], replacing: Bool) {
        if replacing && !new.isEmpty { ownContracts = [] }
        for contract in new where !ownContracts.contains(where: { $0 === contract }) { ownContracts.append(contract) }
    }

    // MARK: A request's life

    func nextRequestNumber() -> Int {
        let root = outer.last ?? self
        root.requestCount += 1
        return root.requestCount
    }

    /// Enters a numbered request here and in the scopes around.
    func enter(_ tracked: TrackedRequest, isOver: Bool) -> Notice? {
        if !isOver { outstanding[tracked.entry.number] = tracked }
        if keepsEntries { log.append(tracked) }
        for journal in outer { journal.log.append(tracked) }
        return notice(of: tracked, isOver: isOver)
    }

    func request(ifOutstanding tracked: TrackedRequest) -> StubRequest? {
        tracked.isOutstanding ? tracked.request : nil
    }

    /// Counts further bytes of a request against the limit of each journal that has it.
    func charge(_ tracked: TrackedRequest, _ bytes: Int) {
        guard bytes != 0 else { return }
        tracked.cost += bytes
        log.charge(tracked, bytes)
        for journal in outer { journal.log.charge(tracked, bytes) }
    }

    /// Ends an outstanding request, and lets go of all that was waiting for it.
    func retire(_ tracked: TrackedRequest) -> Notice? {
        outstanding[tracked.entry.number] = nil
        tracked.engine = nil
        tracked.completion = nil
        tracked.task = nil
        tracked.stream = nil
        tracked.onCutOff = nil
        return notice(of: tracked, isOver: true)
    }

    private func notice(of tracked: TrackedRequest, isOver: Bool) -> Notice? {
        func isUnwatched(_ journal: Journal) -> Bool { journal.observers.isEmpty && journal.ownContracts.isEmpty }
        if isUnwatched(self) && outer.allSatisfy(isUnwatched) { return nil }
        let contracts = isOver ? allContracts : []
        if !contracts.isEmpty { audits.enter() }
        let observers = chain.flatMap(\.observers).map(\.observer)
        return Notice(tracked: tracked, entry: tracked.entry, observers: observers, contracts: contracts)
    }
}
#endif
