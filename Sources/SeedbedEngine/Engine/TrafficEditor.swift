#if HAS_ENGINE
/// Changes a scope's traffic on its way through the engine, as `withEachVariation` does. No lock is held meanwhile.
package protocol TrafficEditor: Sendable {
    /// The request to answer in place of this one, or `nil` to leave it. The journal keeps the one that was sent.
    func edited(_ request: StubRequest) -> StubRequest?

    /// The answer to give in place of the stub's, or `nil` to leave it. A changed answer is held to no contract.
    ///
    /// - Parameter contracts: Those that the stub is held to.
    func edited(
        _ answer: Outcome.Kind, to request: StubRequest, from stub: InstalledStub, under contracts: [any Contract]
    )
        -> Outcome.Kind?
}

extension Engine {
    /// It also holds in the scopes inside this one.
    package func setEditor(_ editor: any TrafficEditor) { routes.withLock { $0.ownEditor = editor } }

    func edited(_ outcome: Outcome, to request: StubRequest, from match: Match) -> Outcome {
        guard let editor = match.editor else { return outcome }
        let contracts = match.stub.stub.ignoresSpec ? [] : journal.withLock { $0.allContracts }
        guard let kind = editor.edited(outcome.kind, to: request, from: match.stub, under: contracts) else {
            return outcome
        }
        var edited = outcome
        edited.kind = kind
        edited.isEdited = true
        return edited
    }
}
#endif
