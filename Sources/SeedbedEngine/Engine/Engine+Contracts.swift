#if HAS_ENGINE
extension Engine {
    /// The contracts that hold here, and this engine's stubs that have a response which no request has got.
    package var unaudited: (contracts: [any Contract], stubs: [Stub]) {
        routes.withLock { routes in
            let contracts = journal.withLock { $0.allContracts }
            let stubs = contracts.isEmpty ? [] : routes.table.stubs.filter { $0.uses < $0.stub.responses.count }
            return (contracts, stubs.map(\.stub))
        }
    }

    /// Says that this engine's contracts have checked nothing, if every stub and request was for another host.
    package var hostMismatch: String? {
        let contracts = journal.withLock { $0.ownContracts }
        guard !contracts.isEmpty else { return nil }
        let stubs = routes.withLock { $0.chain.flatMap(\.table.stubs) }
        guard let mismatch = contracts.hostMismatch(with: stubs.map(\.stub)) else { return nil }
        let hasChecked = history.entries.contains { entry in
            // A server sees no host, so there only what went to its proxy can have been for the spec's.
            let isForAnyHost = ignoresOrigin && entry.stub == nil
            return contracts.contains { $0.breaches(in: entry, answeredBy: nil, ignoresOrigin: isForAnyHost) != nil }
        }
        return hasChecked ? nil : mismatch
    }

    /// Puts a finished request's breaches in its entry and among the problems. Returns the entry.
    func audit(_ notice: Journal.Notice) -> JournalEntry {
        let (entry, tracked, contracts) = (notice.entry, notice.tracked, notice.contracts)
        guard !contracts.isEmpty else { return entry }
        defer { audits.leave() }
        let stub = tracked.answerer?.stub
        guard stub?.ignoresSpec != true else { return entry }
        var checked = entry
        checked.request = tracked.editedRequest ?? entry.request
        if tracked.isAnswerEdited { checked.reply = nil }
        let breaches = contracts.breaches { $0.breaches(in: checked, answeredBy: stub, ignoresOrigin: ignoresOrigin) }
        guard !breaches.isEmpty else { return entry }
        let answerer = entry.reachedNetwork ? "the real server" : entry.stub ?? "no stub"
        let heading = "\(entry.request) breaks the spec. It was answered by \(answerer)."
        note(([heading] + breaches).joined(separator: "\n  "), at: tracked.site)
        journal.withLock { _ in tracked.entry.breaches = breaches }
        var audited = entry
        audited.breaches = breaches
        return audited
    }
}
#endif
