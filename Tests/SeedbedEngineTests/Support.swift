import SeedbedEngine

let api = "https://api.example.com"

extension Engine {
    convenience init(_ stubs: Stubs) throws {
        self.init(unmatched: .fail)
        try add(stubs)
    }

    convenience init(file text: String) throws {
        try self.init(StubFile.parse(Data(text.utf8), name: "stubs.json", folder: "."))
    }

    func outcome(_ route: String, body: String = "", headers: [String: String] = [:]) -> Outcome {
        let pattern = RequestPattern(route: route, source: .named(""))
        let result = Locked(Outcome.failure("no answer yet"))
        let request = StubRequest(
            method: pattern.method ?? "GET", url: pattern.url, headers: headers, body: Data(body.utf8))
        _ = resolve(request) { result.exchange($0) }
        return result.value
    }

    /// The status and body, or "miss", or why the request fails.
    func answer(_ route: String, body: String = "", headers: [String: String] = [:]) -> String {
        let outcome = outcome(route, body: body, headers: headers)
        return outcome.isMiss
            ? "miss" : outcome.explanation ?? "\(outcome.result) \(String(lossy: outcome.sent.body))".trimmed
    }
}

extension Outcome {
    /// The reply, which is empty if the answer is a stream or the network's.
    var sent: Reply { reply ?? Reply() }
}

/// Each event of a reply, after the time at which it is due, in `unit` seconds.
func timeline(of reply: Reply, method: String = "GET", unit: Double) -> [String] {
    var (events, due, lines) = (EventQueue(reply, method: method), 0.0, [String]())
    while let pause = events.nextPause {
        due += pause
        switch events.removeFirst() {
        case .head: lines.append("\(Int((due / unit).rounded())) head")
        case .data(let data): if !data.isEmpty { lines.append("\(Int((due / unit).rounded())) \(String(lossy: data))") }
        case .end: lines.append("\(Int((due / unit).rounded())) end")
        }
    }
    return lines
}
