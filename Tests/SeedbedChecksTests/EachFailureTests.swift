import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct EachFailureTests {
    private struct Broken: Error {}

    private let posts: Stubs = [.get("/posts").text("12345678")]

    @discardableResult
    private func fetch(_ path: String, method: String = "GET", body: String? = nil) async -> String {
        await Config.urlSession.fetch("\(method) http://127.0.0.1:9\(path)", body: body)
    }

    /// The names of the runs after the first, each with what `flow` gave.
    private func runs(
        _ stubs: Stubs, failures: [NetworkFailure.Kind] = [.serverError], except: [RequestPattern] = [],
        _ flow: (StubNetwork) async throws -> [String]
    ) async throws -> [String] {
        var seen: [String] = []
        try await withEachFailure(stubs, failures: failures, except: except) { network, failure in
            let answers = try await flow(network)
            if let failure { seen.append("\(failure.name): \(answers.joined(separator: ", "))") }
        }
        return seen
    }

    @Test(arguments: ClientDoor.allCases) func givesEachFailureOnce(door: ClientDoor) async throws {
        var seen: [String] = []
        try await withEachFailure(posts) { _, failure in
            let (session, url) = (door.session(), "http://127.0.0.1:9/posts")
            seen.append("\(failure?.description ?? "none"): \(await session.fetch(url).prefix(26))")
            #expect(await session.fetch(url) == "200 12345678")
        }
        #expect(
            seen == [
                "none: 200 12345678", "offline GET /posts: notConnectedToInternet", "timeout GET /posts: timedOut",
                "500 GET /posts: 500", "401 GET /posts: 401", "cut GET /posts: networkConnectionLost",
                "garbage GET /posts: 200 <!DOCTYPE html>\n<html>", "cancelled GET /posts: cancelled",
            ])
    }

    @Test(arguments: [
        Stub.get("/{word}").text("abcdefgh"), Stub.get("/{word}").text("{{path.word}}").templated(),
        Stub.get("/{word}").respond { _ in .text("abcdefgh") }, Stub.get("/{word}").chunk("ab").chunk("cdefgh"),
    ])
    func cutsTheBodyInHalf(stub: Stub) async throws {
        let seen = try await runs([stub], failures: [.cut]) { network in
            [await fetch("/abcdefgh"), String(lossy: network.journal[0].responseBody)]
        }
        #expect(seen == ["cut GET /abcdefgh: networkConnectionLost, abcd"])
    }

    @Test func anAnswerWithNoBodyIsCutToo() async throws {
        let seen = try await runs([.delete("/a").status(204)], failures: [.cut]) { _ in
            [await fetch("/a", method: "DELETE")]
        }
        #expect(seen == ["cut DELETE /a: networkConnectionLost"])
    }

    @Test func aRequestIsKnownByItsMethodAndStubInAnyOrder() async throws {
        var paths = ["/posts/1", "/posts/2", "/me"]
        let seen = try await runs([.route("/posts/{id}"), .get("/me")]) { _ in
            defer { paths.reverse() }
            var answers: [String] = []
            for path in paths { answers.append("\(path) \(await fetch(path))") }
            return answers + [await fetch("/posts/1", method: "PUT")]
        }
        #expect(
            seen == [
                "500 GET /posts/1: /me 200, /posts/2 500, /posts/1 200, 200",
                "500 GET /posts/2: /posts/1 200, /posts/2 500, /me 200, 200",
                "500 GET /me: /me 500, /posts/2 200, /posts/1 200, 200",
                "500 PUT /posts/1: /posts/1 200, /posts/2 200, /me 200, 500",
            ])
    }

    @Test func eachNameMakesJustItsRun() async throws {
        let text = """
            {"stubs": [{"request": {"url": "/q", "graphql": "A"}, "response": {"status": 200}}, \
            {"request": {"url": "/q", "graphql": "B"}, "response": {"status": 200}}, \
            {"request": "/notes/{id}", "response": {"status": 200}}]}
            """
        let stubs = try StubFile.parse(Data(text.utf8), name: "s.json", folder: ".")
        let flow: (StubNetwork) async -> [String] = { _ in
            [
                await fetch("/q", method: "POST", body: #"{"operationName": "A"}"#),
                await fetch("/q", method: "POST", body: #"{"operationName": "B"}"#), await fetch("/notes/\(UUID())"),
            ]
        }
        let seen = try await runs(stubs, flow)
        #expect(
            seen == [
                "500 POST /q s.json:1#1: 500, 200, 200", "500 POST /q s.json:1#2: 200, 500, 200",
                "500 GET /notes/*: 200, 200, 500",
            ])
        for line in seen {
            let name = line.components(separatedBy: ": ")[0]
            #expect(try await TrialName.$given.withValue(name) { try await runs(stubs, flow) } == [line])
        }
    }

    @Test(arguments: ["slow GET /posts", "timeout /posts", "empty GET /posts $.a"])
    func aBadNameIsRefused(name: String) async {
        let message = await thrown {
            try await TrialName.$given.withValue(name) { try await runs(posts) { _ in [] } }
        }
        #expect(message.hasPrefix("SEEDBED_FAILURE: "))
    }

    @Test(.stubs([.get("/a").text("first").header("Set-Cookie", "id=1").setting("seen").then(.text("second"))]))
    func eachRunStartsFreshAlsoInTheScopesAroundIt() async throws {
        let seen = try await runs([.get("/b")]) { network in
            let before = "\(network.states.count)"
            return [
                before, await fetch("/a"), await fetch("/b"), network.journal[0].request.header("Cookie") ?? "none",
            ]
        }
        #expect(seen == ["500 GET /a: 0, 500, 200, none", "500 GET /b: 0, 200 first, 500, none"])

        try StubNetwork.current.stub(.get("/c"))
        #expect(await thrown { try await runs(posts) { _ in [] } }.contains("which have been changed"))
    }

    @Test func aCollectionCountsAsOneAndStartsFresh() async throws {
        let text = #"{"collections": [{"url": "/posts", "items": [{"id": 1}]}]}"#
        let stubs = try StubFile.parse(Data(text.utf8), name: "s.json", folder: ".")
        let seen = try await withStubs(stubs) {
            try await runs([], failures: [.serverError, .cut]) { _ in
                await fetch("/posts/1")
                await fetch("/posts", method: "POST", body: "{}")
                return [await fetch("/posts")]
            }
        }
        #expect(
            seen == [
                #"500 GET /posts/1: 200 [{"id":1},{"id":2}]"#, #"cut GET /posts/1: 200 [{"id":1},{"id":2}]"#,
                "500 GET /posts: 500", "cut GET /posts: networkConnectionLost",
                #"500 POST /posts: 200 [{"id":1}]"#, #"cut POST /posts: 200 [{"id":1},{"id":2}]"#,
            ])
    }

    @Test func theFailureOutlastsNewStubs() async throws {
        let seen = try await runs([]) { network in
            try network.replace(with: posts)
            return [await fetch("/posts")]
        }
        #expect(seen == ["500 GET /posts: 500"])
    }

    @Test func routesCanBeLeftOut() async throws {
        let seen = try await runs([.get("/{any}?*")], except: [.get("/track")]) { _ in
            [await fetch("/track?event=1"), await fetch("/posts")]
        }
        #expect(seen == ["500 GET /posts: 200, 500"])
    }

    @Test func refusesTooManyRunsAndNone() async {
        let many = await thrown {
            try await runs(Stubs((0...150).map { .get("/\($0)") }), failures: NetworkFailure.Kind.allCases) { _ in
                for index in 0...150 { await fetch("/\(index)") }
                return []
            }
        }
        #expect(
            many
                == "Trying each failure takes 1057 runs, over the limit of 1000. Narrow them with failures: or except:."
        )
        #expect(await thrown { try await runs(posts) { _ in [] } }.hasPrefix("The first run made no request"))
    }

    /// What the test's framework is told of `body`, with the lines.
    private func issues(_ body: () async throws -> Void) async throws -> [(text: String, line: Int?)] {
        let seen = Locked<[(text: String, line: Int?)]>([])
        try await withKnownIssue {
            try await body()
        } matching: { issue in
            seen.withLock { $0.append((issue.comments.last?.rawValue ?? "", issue.sourceLocation?.line)) }
            return true
        }
        return seen.value
    }

    @Test func aFindingNamesItsFailureAndLineAndStopsNoOther() async throws {
        let line = #line + 4
        let seen = try await issues {
            try await withEachFailure(posts) { _, _ in
                let isFine = !["timedOut", "401"].contains(await fetch("/posts"))
                try #require(isFine)
            }
        }
        #expect(seen.map(\.line) == [line, line])
        #expect(
            seen.last?.text == """
                Under 401 GET /posts: EachFailureTests.swift:\(line): Expectation failed: isFine
                To make just this run, set SEEDBED_FAILURE="401 GET /posts".
                """)
    }

    @Test func aFirstRunThatFailsIsTheOnlyOne() async throws {
        var count = 0
        let seen = try await issues {
            try await withEachFailure(posts) { _, _ in
                count += 1
                #expect(await fetch("/posts") == "")
            }
        }
        #expect(seen.last?.text == "The first run must pass, so no failure was tried.")
        let error = await thrown {
            try await CaughtFailures.of {
                try await withEachFailure(posts) { _, _ in
                    count += 1
                    await fetch("/posts")
                    throw Broken()
                }
            }
        }
        #expect(error == "Broken()")
        #expect(count == 2)
    }

    @Test func aMissAfterTheFailureNamesTheLackingStub() async throws {
        let seen = try await issues {
            try await withEachFailure(posts) { _, _ in
                if await fetch("/posts") == "401" { await fetch("/token", method: "POST") }
            }
        }
        #expect(
            seen.last?.text.hasPrefix(
                "401 GET /posts is not judged: a stub is lacking for POST http://127.0.0.1:9/token, which") == true)
    }

    @Test func aLastingFailureFindsARetryWithNoEnd() async throws {
        for (attempts, findings) in [(3, 0), (Int.max, 1)] {
            let told = try await CaughtFailures.of {
                try await withEachFailure(posts, failures: [.serverError], lasting: true) { _, _ in
                    for _ in 0..<attempts {
                        if await fetch("/posts") != "500" { break }
                    }
                }
            }
            #expect(told.count == findings)
            #expect(told.allSatisfy { $0.message.contains("the app asked 100 times and did not give up") })
        }
    }
}
