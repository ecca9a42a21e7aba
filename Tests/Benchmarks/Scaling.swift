import SeedbedHost
import TestSupport

/// Work that must grow in proportion to its input, and requests that must not slow down among many stubs.
enum Scaling {
    private static let api = "https://api.example.com"
    private static let rounds = Report.isRelease ? 9 : 1

    static func run() async throws {
        try await linear("Checking JSON conditions on one URL", 2_000) { count in
            let stubs = conditions(count)
            return try await seconds { try require(DeadStubs.warnings(for: stubs).isEmpty, "A stub seems dead.") }
        }
        try await linear("Adding stubs one by one to a server", 2_000) { count in
            let server = try StubServer(Stubs())
            defer { server.stop() }
            return try await seconds {
                for number in 0..<count { try server.network.stub(.get("\(api)/r\(number)")) }
            }
        }
        try await linear("Removing stubs by their handles", 2_000) { count in
            let network = try StubNetwork(Stubs(), engine: Engine(unmatched: .fail))
            let handles = try (0..<count).map { try network.stub(.get("\(api)/r\($0 / 2)")) }
            let time = await seconds { for handle in handles { network.remove(handle) } }
            try require(network.unusedStubs.isEmpty, "A stub is left.")
            return time
        }
        try await linear("Chaining chunks", 5_000) { count in
            try await seconds {
                let stub = (0..<count).reduce(Stub.get(api)) { stub, _ in stub.chunk("0123456789").delay(.zero) }
                try require(stub.response.reply.body.count == 10 * count, "A chunk is missing.")
            }
        }
        try await linear("Chaining responses", 2_000) { count in
            try await seconds {
                let stub = (0..<count).reduce(Stub.get(api)) { stub, _ in stub.then(.status(201)) }
                try require(stub.responses.count == count + 1, "A response is missing.")
            }
        }
        try await hits()
        try await misses()
    }

    /// Ten times the input may take 13 times as long.
    private static func linear(_ what: String, _ count: Int, _ time: @escaping (Int) async throws -> Double)
        async throws
    {
        let result = try await Rounds(
            rounds, [("few", { try await time(count) }), ("many", { try await time(10 * count) })])
        let ratio = result.ratio("many", to: "few")
        let (few, many) = (fixed(result.median("few") * 1e3, 1), fixed(result.median("many") * 1e3, 0))
        Report.row(
            "\(what): \(count), \(10 * count)", "\(few) ms, \(many) ms, \(fixed(ratio, 1)) ×", ratio,
            atMost: Limit.tenfoldGrowth)
    }

    private static func body(_ number: Int) -> String { #"{"kind": "search", "filter": {"id": \#(number)}}"# }

    private static func conditions(_ count: Int, body: (Int) -> String = body) -> Stubs {
        Stubs((0..<count).map { .post(api + "/rpc").matching(json: body($0)).text(String($0)) }, unmatched: .fail)
    }

    private static func hits() async throws {
        let shapes: [(name: String, body: (Int) -> String)] = [
            ("an id", body), ("two keys", { #"{"row": \#($0 / 100), "column": \#($0 % 100)}"# }),
        ]
        for (name, body) in shapes {
            let subjects = try [1, 10_000].map { count in
                let scope = try StubScope(conditions(count, body: body), reach: .task, site: CallSite(#filePath, #line))
                let requests = (0..<500).map { index in
                    let number = index * 19 % count
                    var request = URLRequest(url: URL(string: api + "/rpc")!)
                    request.httpMethod = "POST"
                    request.httpBody = Data(body(number).utf8)
                    return (request, answer: Data(String(number).utf8))
                }
                let time: () async throws -> Double = {
                    try await Scope.$current.withValue(scope.scope) {
                        try await seconds {
                            for (request, answer) in requests {
                                let (data, _) = try await Config.urlSession.data(for: request)
                                try require(data == answer, "Another stub answered.")
                            }
                        } / Double(requests.count)
                    }
                }
                return (name: String(count), time: time)
            }
            let result = try await Rounds(21, subjects)
            let ratio = result.ratio("10000", to: "1")
            Report.row(
                "A hit among 10,000 body conditions, by \(name)",
                "\(fixed(result.median("10000") * 1e6, 1)) µs, \(fixed(ratio)) × one stub", ratio, atMost: 3)
        }
    }

    private static func misses() async throws {
        let request = StubRequest(method: "GET", url: api + "/r5000/posts/7/")
        try await linear("Explaining a miss among routes", 1_000) { count in
            let engine = Engine(unmatched: .fail)
            try engine.add(Stubs((0..<count).map { .get("\(api)/r\($0)/posts/" + ($0 % 2 == 0 ? "7" : "{id}")) }))
            return try await seconds {
                try require(engine.explainMiss(request).hasBytes("Nearest"), "No stub is near.")
            }
        }
    }
}
