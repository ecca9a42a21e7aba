import SeedbedHost

/// The requests that had no stub. It keeps its own count, as the journal is bounded and can be cleared.
final class MissLog: Sendable {
    private static let shown = 20

    private let state = Locked<(count: Int, explanations: [String])>((0, []))

    init(watching engine: Engine, counting counts: @escaping @Sendable (JournalEntry) -> Bool) {
        let note: @Sendable (JournalEntry) -> Void = { [state, weak engine] entry in
            guard entry.stub == nil, counts(entry) else { return }
            let isShown = state.withLock { state in
                state.count += 1
                return state.count <= Self.shown
            }
            guard isShown, let explanation = entry.explanation ?? engine?.explainMiss(entry.request) else { return }
            state.withLock { if !$0.explanations.contains(explanation) { $0.explanations.append(explanation) } }
        }
        engine.observe(Engine.Observer(onRequest: note))
    }

    /// `nil` if there was no miss.
    var message: String? {
        let (count, explanations) = state.value
        let heading = "\(counted(count, "request")) had no stub\(count > Self.shown ? ". The first were:" : ":")"
        return count == 0 ? nil : ([heading] + explanations).joined(separator: "\n")
    }
}
