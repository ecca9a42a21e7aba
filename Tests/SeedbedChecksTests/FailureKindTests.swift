import SeedbedTesting
import TestSupport

/// Which requests fail, and failures of the test's own.
struct FailureKindTests {
    private let stubs: Stubs = [.route("/**?*")]

    /// The name of each run after the first, with what the requests got.
    private func runs(_ failures: [NetworkFailure.Kind] = [.serverError], _ routes: () -> [String]) async throws
        -> [String]
    {
        var seen: [String] = []
        try await withEachFailure(stubs, failures: failures) { _, failure in
            var answers: [String] = []
            for (method, path) in routes().map({ $0.cut(at: " ") }) {
                answers.append(await Config.urlSession.fetch("\(method) http://127.0.0.1:9\(path ?? "")"))
            }
            if let failure { seen.append("\(failure.name): \(answers.joined(separator: " "))") }
        }
        return seen
    }

    @Test(arguments: [
        (["/a?page=1", "/a?page=2", "/a?page=3"], "500 GET /a?page=3: 200 200 500"),
        (["/a/1", "/a/2", "/a/1"], "500 GET /a/2: 200 500 200"),
        (["/a?page=2", "/a", "/a?page=2"], "500 GET /a?: 200 500 200"),
    ])
    func theLastRequestWithAnotherURLFailsToo(paths: [String], last: String) async throws {
        let routes = { paths.map { "GET " + $0 } }
        let seen = try await runs([.serverError], routes)
        #expect(seen.count == 2 && seen[0].hasSuffix(": 500 200 200") && seen[1] == last)
        let name = last.components(separatedBy: ": ")[0]
        #expect(try await TrialName.$given.withValue(name) { try await runs([.serverError], routes) } == [last])
    }

    @Test func freshValuesTellNoRequestsApart() async throws {
        func route(_ page: Int) -> String { "GET /a?page=\(page)&_=\(Int.random(in: 1000...9_999_999))&n=\(UUID())" }
        #expect(try await runs { [route(1), route(1)] } == ["500 GET /a: 500 200"])
        #expect(try await runs { [route(1), route(2)] }.last == "500 GET /a?page=2&_=*&n=*-*-*-*-*: 200 500")
    }

    @Test func aKindOfTheTestsOwnMeetsTheRequestsOfItsRule() async throws {
        let kinds = [
            NetworkFailure.Kind("taken", Rule.post("/a").status(409)), .init("busy", Rule.all.status(503).times(2)),
        ]
        let routes = { ["GET /a", "POST /a", "POST /a", "POST /a"] }
        let seen = try await runs(kinds, routes)
        #expect(
            seen == ["busy GET /a: 503 200 200 200", "taken POST /a: 200 409 200 200", "busy POST /a: 200 503 503 200"])
        #expect(try await TrialName.$given.withValue("Taken POST /a") { try await runs(kinds, routes) } == [seen[1]])
    }

    @Test(arguments: [
        (NetworkFailure.Kind("too many", .offline), "needs a name of letters"),
        (.init("timeout", .offline), "Another kind is called \"timeout\""),
        (.init("flaky", Rule.offline.chance(0.5)), "takes no chance"),
        (.init("gone", Rule.get("/b").status(410)), "matches no request of the first run"),
    ])
    func aKindThatCannotBeTriedIsRefused(kind: NetworkFailure.Kind, message: String) async {
        #expect(await thrown { try await runs([kind]) { ["GET /a"] } }.contains(message))
    }
}
