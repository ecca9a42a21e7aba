import SeedbedEngine

/// Finds the requests that had different answers, and that only a redacted value told apart.
enum MergedRequests {
    private typealias Member = (index: Int, secrets: [(name: String, text: String)])

    /// - Parameter endings: What a replay knows of the values behind some placeholders.
    static func warnings(for exchanges: [Exchange], endings: [String: String]) -> [String] {
        var kinds: [String: [Member]] = [:]
        for (index, exchange) in exchanges.enumerated() {
            let request = exchange.request
            let (found, rest) = Placeholder.separated(
                from: Data("\(request.method) \(request.url) ".utf8) + request.body)
            if !found.isEmpty { kinds[rest.checksum, default: []].append((index, found)) }
        }
        let merged = kinds.values.filter { members in
            Set(members.map { $0.secrets.map(\.text) }).count > 1
                && Set(members.map { gist(of: exchanges[$0.index].reply) }).count > 1
        }
        guard !merged.isEmpty else { return [] }
        let given = firstAnswers(in: exchanges)
        return merged.compactMap { members -> String? in
            let shared = members.reduce(Set(members[0].secrets.map(\.text))) { $0.intersection($1.secrets.map(\.text)) }
            let texts = Set(members.flatMap { $0.secrets.map(\.text) })
            let byEnding = Dictionary(grouping: texts.filter { endings[$0] != nil }) { endings[$0] ?? "" }
            let distinct = Set(byEnding.values.filter { $0.count == 1 }.joined())
            // The app sends back a placeholder that an earlier answer gave it, so that one still picks its answer.
            let names = members.flatMap { member in
                member.secrets.filter {
                    !shared.contains($0.text) && !distinct.contains($0.text)
                        && given[$0.text, default: .max] >= exchanges[member.index].number
                }.map(\.name)
            }
            guard let name = names.first else { return nil }
            return
                "\(members.count) requests like \(exchanges[members[0].index].request) differ only in a redacted value, "
                + "so their answers replay in recorded order, whichever is asked for. If \(quoted(name)) is no secret, "
                + "name it with --keep (exempting:)."
        }.sorted()
    }

    /// What an answer is, whatever the numbers of its placeholders.
    static func gist(of reply: Reply) -> String {
        "\(reply.status) \(Placeholder.separated(from: reply.body).rest.checksum)"
    }

    /// The number of the first exchange whose answer has each placeholder.
    private static func firstAnswers(in exchanges: [Exchange]) -> [String: Int] {
        var first: [String: Int] = [:]
        for exchange in exchanges {
            let headers = Data(exchange.reply.headers.map { $0.value + "\n" }.joined().utf8)
            for (_, text) in Placeholder.separated(from: headers + exchange.reply.body).found {
                first[text] = min(first[text, default: .max], exchange.number)
            }
        }
        return first
    }
}
