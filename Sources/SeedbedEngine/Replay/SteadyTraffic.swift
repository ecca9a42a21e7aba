#if HAS_ENGINE
/// Gives the values of some traffic without what is new on each run, by the same judgement as a recording.
package struct SteadyTraffic {
    private let exchanges: [Exchange]
    /// The first exchange for each URL.
    private let indices: [String: Int]
    private let fresh: FreshValues
    private let kept: Set<String>

    /// - Parameters:
    ///   - ignored: Further names whose values are fresh.
    ///   - kept: Names whose values are never fresh.
    ///   - isRedacted: Whether placeholders already stand for the secrets.
    package init(
        _ journal: [JournalEntry], ignoring ignored: [String] = [], keeping kept: [String] = [],
        isRedacted: Bool = false
    ) {
        self.kept = Set(kept.map(FreshValues.key))
        exchanges = journal.map { Exchange($0.request, $0.reply ?? Reply(), number: $0.number, date: $0.date) }
        indices = Dictionary(journal.enumerated().map { ($1.request.url, $0) }, uniquingKeysWith: min)
        fresh = FreshValues(exchanges, ignoring: ignored, isRedacted: isRedacted, endings: [:])
    }

    /// The pattern for the path and the query of one of the requests.
    package func pathAndQuery(of request: StubRequest) -> String {
        fresh.exchange =
            indices[request.url].map { exchanges[$0] } ?? Exchange(request, Reply(), number: .max, date: Date())
        let rest = NormalURL.split(url: PatternMaker(fresh: fresh, reach: .kind).url(request.url)).rest
        return rest.hasPrefix("/") ? rest : "/" + rest
    }

    package func isIgnored(_ name: String) -> Bool { fresh.isIgnored(name, at: "") }

    /// A value of the request at `index`, with a word such as `<time>` for each fresh part, or `nil` if it has none.
    ///
    /// - Parameter escape: Spells the parts that stay.
    package func text(_ value: String, named name: String, at index: Int, escape: (String) -> String = { $0 })
        -> String?
    {
        if !kept.isEmpty, kept.contains(FreshValues.key(of: name)), !Placeholder.occurs(in: value) { return nil }
        fresh.exchange = exchanges[index]
        return fresh.pieces(of: value, named: name, at: "")?.map { piece in
            switch piece {
            case .fixed(let text): escape(text)
            case .fresh(_, _, let cause): "<\((cause.cut(at: " ").after ?? cause).lowercased())>"
            case .ending: "<secret>"
            }
        }.joined()
    }
}
#endif
