import SeedbedHost
import TestSupport

/// From a full journal to the traffic page on disk. Each request has a credential, and a kilobyte of JSON of its own.
enum Reports {
    static func run() async throws {
        let scratch = try Scratch()
        let count = Limits.journalEntries
        let stubs = Stubs {
            for number in 0..<count {
                let posts = (0..<12).map {
                    #"{"id":\#(number * 12 + $0),"title":"Sowing broad beans in autumn","tags":["a","b"],"pinned":false}"#
                }
                Stub.get("https://api.example.com/posts?page=\(number)").json("[\(posts.joined(separator: ","))]")
            }
        }
        let network = try StubNetwork(stubs, engine: Engine(unmatched: .fail))
        let headers = ["Authorization": "Bearer 9f8c2b7d41e6a3059c1d", "Accept": "application/json"]
        for number in 0..<count {
            let request = StubRequest(
                method: "GET", url: "https://api.example.com/posts?page=\(number)", headers: headers)
            _ = network.engine.resolve(request) { _ in }
        }
        let lines = network.journal.map { JournalObject($0).json().compactText() }
        let journal = try scratch.write("journal.jsonl", lines.joined(separator: "\n"))

        let fromFile: () async throws -> Void = {
            let traffic = try TrafficFile(path: journal)
            try require(traffic.objects.count == count, "The journal was not read whole.")
            try writeFile(TrafficPage(title: "").html(of: traffic.objects), to: scratch["b.html"], replacing: true)
        }
        let subjects: [(name: String, time: () async throws -> Double)] = [
            ("a network", { try await seconds { try network.exportPage(to: scratch["a.html"]) } }),
            ("a journal file", { try await seconds(fromFile) }),
        ]
        let result = try await Rounds(Report.isRelease ? 5 : 1, subjects)
        for (source, _) in subjects {
            let time = result.median(source)
            Report.row("A report of 20,000 requests from \(source)", "\(fixed(time)) s")
        }
        try await journalCost()
    }

    /// Against an engine that keeps no journal at all, so the figure bounds what any part of the journal costs.
    private static func journalCost() async throws {
        let request = URLRequest(url: URL(string: "https://api.example.com/posts")!)
        func subject(keepsJournal: Bool) throws -> () async throws -> Double {
            let engine = Engine(unmatched: .fail, keepsJournal: keepsJournal)
            let network = try StubNetwork([.get("/posts").json(kilobyte)], engine: engine)
            let scope = try Scope(
                engine: engine, network: network, parent: nil, reach: .task, site: CallSite(#filePath, #line))
            return {
                try await Scope.$current.withValue(scope) {
                    try await seconds { for _ in 0..<1000 { _ = try await Config.urlSession.data(for: request) } }
                }
            }
        }
        let result = try await Rounds(
            Report.isRelease ? 201 : 3,
            [("kept", try subject(keepsJournal: true)), ("none", try subject(keepsJournal: false))])
        let percent = (result.ratio("kept", to: "none") - 1) * 100
        Report.row("The whole journal's share of a request in a scope", "\(fixed(percent, 1))%")
    }
}
