#if HAS_ENGINE
/// Gives the URLs of some traffic with a wildcard for each value that is new on each run, as a recording would.
package struct SteadyURLs {
    private let exchanges: [Exchange]
    private let fresh: FreshValues

    package init(_ journal: [JournalEntry]) {
        exchanges = journal.map { Exchange($0.request, $0.reply ?? Reply(), number: $0.number, date: $0.date) }
        fresh = FreshValues(exchanges, ignoring: [], isRedacted: false, endings: [:])
    }

    /// The pattern for the path and the query of one of the requests.
    package func pathAndQuery(of request: StubRequest) -> String {
        fresh.exchange =
            exchanges.first { $0.request.url == request.url } ?? Exchange(request, Reply(), number: .max, date: Date())
        let rest = NormalURL.split(url: PatternMaker(fresh: fresh, reach: .kind).url(request.url)).rest
        return rest.hasPrefix("/") ? rest : "/" + rest
    }
}
#endif
