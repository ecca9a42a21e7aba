#if HAS_ENGINE
/// Rules that stubs and traffic are held to, such as an OpenAPI spec's. What implements it stays on the test's side.
///
/// Each check gives one sentence for each breach, or `nil` if the rules are for another host.
package protocol Contract: AnyObject, Sendable {
    func breaches(in stub: Stub) -> [String]?
    func breaches(in entry: JournalEntry, answeredBy stub: Stub?, ignoresOrigin: Bool) -> [String]?
    /// Says that it has checked nothing, if it is for none of `stubs` and they are for other hosts.
    func hostMismatch(with stubs: [Stub]) -> String?
}

extension [any Contract] {
    /// Several contracts can be for one host, so it is enough to keep to one.
    package func breaches(_ check: (any Contract) -> [String]?) -> [String] {
        compactMap(check).min { $0.count < $1.count } ?? []
    }

    /// Says that nothing is checked, if that holds for each of the contracts.
    package func hostMismatch(with stubs: @autoclosure () -> [Stub]) -> String? {
        let messages = compactMap { $0.hostMismatch(with: stubs()) }
        return messages.count == count ? messages.first : nil
    }
}

extension Engine {
    /// The contracts that hold here, and this engine's stubs that have a response which no request has got.
    package var unaudited: (contracts: [any Contract], stubs: [Stub]) {
        lock.withLock {
            let contracts = chain.flatMap(\.contracts)
            return (
                contracts, contracts.isEmpty ? [] : table.stubs.filter { $0.uses < $0.stub.responses.count }.map(\.stub)
            )
        }
    }

    /// Says that this engine's contracts have checked nothing, if every stub and request was for another host.
    package var hostMismatch: String? {
        let contracts = lock.withLock { self.contracts }
        guard let mismatch = contracts.hostMismatch(with: chain.flatMap(\.stubs).map(\.stub)) else { return nil }
        let hasChecked = history.entries.contains { entry in
            // A server sees no host, so there only what went to its proxy can have been for the spec's.
            let isForAnyHost = ignoresOrigin && entry.stub == nil
            return contracts.contains { $0.breaches(in: entry, answeredBy: nil, ignoresOrigin: isForAnyHost) != nil }
        }
        return hasChecked ? nil : mismatch
    }

    /// Takes on further contracts. New stubs that bring none stay under the old ones. Call it under the lock.
    func adopt(_ new: [any Contract], replacing: Bool) {
        if replacing && !new.isEmpty { contracts = [] }
        for contract in new where !contracts.contains(where: { $0 === contract }) { contracts.append(contract) }
    }

    /// Puts a finished request's breaches in its entry and among the problems. Call it outside the lock.
    func audit(_ entry: JournalEntry, of tracked: TrackedRequest, by contracts: [any Contract]) -> JournalEntry {
        guard !contracts.isEmpty else { return entry }
        defer { audits.leave() }
        let stub = tracked.answerer?.stub
        guard stub?.ignoresSpec != true else { return entry }
        let breaches = contracts.breaches { $0.breaches(in: entry, answeredBy: stub, ignoresOrigin: ignoresOrigin) }
        guard !breaches.isEmpty else { return entry }
        let answerer = entry.reachedNetwork ? "the real server" : entry.stub ?? "no stub"
        let heading = "\(entry.request) breaks the spec. It was answered by \(answerer)."
        note(([heading] + breaches).joined(separator: "\n  "), at: tracked.site)
        lock.withLock { tracked.entry.breaches = breaches }
        var entry = entry
        entry.breaches = breaches
        return entry
    }
}
#endif
