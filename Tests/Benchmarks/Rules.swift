import SeedbedHost
import TestSupport

/// What rules that do not apply add to a request among 10,000 stubs.
enum Rules {
    static func run() async throws {
        let origin = "http://127.0.0.1:9"
        let stubs = Stubs((0..<10_000).map { .get("\(origin)/r\($0)/posts").json("[]") }, unmatched: .fail)
        let rules = Stubs {
            for state in ["tunnel", "lift"] { Rule.offline.when(state) }
            for token in ["old", "older"] { Rule.all.matching(header: "Authorization", "Bearer " + token).status(401) }
            for path in ["/todos", "/users/{id}", "/images/**"] { Rule.get(path).status(503) }
            Rule.post("/**").delay(1)
            Rule.route("https://analytics.example.com/**").status(204)
            Rule.all.matching(query: ["fail": 1]).status(500)
        }
        let requests = (0..<2000).map { URLRequest(url: URL(string: "\(origin)/r\($0 * 5)/posts")!) }
        func time(_ stubs: Stubs) throws -> () async throws -> Double {
            let scope = try StubScope(stubs, reach: .task, site: CallSite(#filePath, #line)).scope
            return {
                try await Scope.$current.withValue(scope) {
                    try await seconds { for request in requests { _ = try await Config.urlSession.data(for: request) } }
                        / Double(requests.count)
                }
            }
        }
        let ruled = Stubs {
            stubs
            rules
        }
        let result = try await Rounds(Report.isRelease ? 21 : 3, [("none", time(stubs)), ("ten", time(ruled))])
        let ratio = result.ratio("ten", to: "none")
        let figure =
            "\(fixed(result.median("ten") * 1e6, 1)) µs, \(fixed(ratio)) × \(fixed(result.median("none") * 1e6, 1)) µs"
        Report.row("Ten rules over 10,000 stubs", figure, ratio, atMost: Limit.sameCost)
    }
}
