import SeedbedTesting
import TestSupport

/// Which runs `withEachVariation` makes, and what the app gets in each.
struct EachVariationTests {
    private let home = #"{"posts":[{"kind":"photo","tags":["a b"]},{"kind":"VIDEO","tags":[]}]}"#

    @discardableResult
    private func fetch(_ route: String, body: String? = nil) async -> String {
        let (method, path) = route.hasPrefix("/") ? ("GET", route) : route.cut(at: " ")
        return await Config.urlSession.fetch("\(method) http://127.0.0.1:9\(path ?? "")", body: body)
    }

    /// The name of each run that has a variation, with what `flow` gave in it.
    private func runs(
        _ stubs: Stubs, variations: [NetworkVariation.Kind] = NetworkVariation.Kind.allCases,
        except: [NetworkVariation.Exception] = [], _ flow: (StubNetwork) async throws -> String
    ) async throws -> [String] {
        var seen: [String] = []
        try await withEachVariation(stubs, variations: variations, except: except) { network, variation in
            let answers = try await flow(network)
            if let variation { seen.append("\(variation.name): \(answers)".trimmed) }
        }
        return seen
    }

    @Test func eachListIsEmptiedAndEachWordReplaced() async throws {
        let seen = try await runs([.get("/home").json(home)]) { _ in await fetch("/home") }
        #expect(
            seen == [
                #"empty GET /home $.posts: 200 {"posts":[]}"#,
                #"word GET /home $.posts[*].kind: 200 {"posts":[{"kind":"unheardof","tags":["a b"]},{"kind":"unheardof","tags":[]}]}"#,
                #"empty GET /home $.posts[*].tags: 200 {"posts":[{"kind":"photo","tags":[]},{"kind":"VIDEO","tags":[]}]}"#,
            ])
    }

    @Test func onlyWhatLooksLikeAnEnumsCaseIsAWord() async throws {
        let words =
            #""state":"in_progress","plan":"Pro","currency":"EUR","object":"chat.completion","error_code":"busy","retention":"24h","current_user":"denied""#
        let others = #"""
            "id":"abc","userId":"ann","url":"https://a.test","at":"2026-01-31T09:41:00Z","day":"2026-01-31","title":"Hello",
            "about":"two words","display_name":"ann","order":"SHOP-1042","zone":"Europe/Lisbon","to":"a@b.test",
            "access_token":"abc","flag":"true","user":"ann","label":"Home","count":"12","color":"#fff","nonce":"Wd5nK8qT3vZc"
            """#
        var seen: [String] = []
        try await withEachVariation([.get("/a").json("{\(words),\(others)}")]) { _, variation in
            await fetch("/a")
            if let variation { seen.append("\(variation.jsonPath) \(variation.value ?? "")") }
        }
        #expect(
            seen == [
                #"$.state "unheardof""#, #"$.plan "Unheardof""#, #"$.currency "UNHEARDOF""#, #"$.object "unheardof""#,
                #"$.error_code "unheardof""#, #"$.retention "unheardof""#, #"$.current_user "unheardof""#,
            ])
    }

    @Test func membersThatIDsNameCountAsOne() async throws {
        let seen = try await runs([.get("/a").json(#"{"17":{"role":"admin"},"18":{"role":"guest"}}"#)]) { _ in
            await fetch("/a")
        }
        #expect(seen == [#"word GET /a $[*].role: 200 {"17":{"role":"unheardof"},"18":{"role":"unheardof"}}"#])
    }

    private static let answerers: [(String, Stubs)] = [
        ("a stub", [.get("/a").json("[1]")]),
        ("a closure", [.get("/a").respond { _ in .json([1]) }]),
        ("a template", [.get("/{n}").json("[1]").templated()]),
        ("a rule", Stubs { Rule.get("/a").json("[1]") }),
        ("a collection", Stubs { StubCollection("/a", items: [["id": 1]]) }),
    ]

    @Test(arguments: answerers)
    func whateverAnswersIsVariedOnce(name: String, stubs: Stubs) async throws {
        let seen = try await runs(stubs) { _ in await fetch("/a") + " \(await fetch("/a") != "200 []")" }
        #expect(seen == ["empty GET /a $: 200 [] true"])
    }

    @Test func aSequenceAdvancesAsEver() async throws {
        let stub = Stub.get("/job").status(503).then(.json(#"{"state":"busy"}"#)).then(.json(#"{"rows":[1]}"#))
        let seen = try await runs([stub]) { _ in
            [await fetch("/job"), await fetch("/job"), await fetch("/job")].joined()
        }
        #expect(
            seen == [
                #"word GET /job $.state: 503200 {"state":"unheardof"}200 {"rows":[1]}"#,
                #"empty GET /job $.rows: 503200 {"state":"busy"}200 {"rows":[]}"#,
            ])
    }

    @Test func theLastPageIsEmptiedToo() async throws {
        let flow: (StubNetwork) async -> String = { _ in
            [await fetch("/a?page=1"), await fetch("/a?page=2"), await fetch("/a?page=3")].joined(separator: ", ")
        }
        let stubs: Stubs = [.get("/a?*").json("[1]")]
        let seen = try await runs(stubs, flow)
        #expect(
            seen == ["empty GET /a $: 200 [], 200 [1], 200 [1]", "empty GET /a?page=3 $: 200 [1], 200 [1], 200 []"])
        for line in seen {
            let name = line.components(separatedBy: ": ")[0]
            #expect(try await TrialName.$given.withValue(name) { try await runs(stubs, flow) } == [line])
        }
    }

    @Test func aWordThatTheAppSendsBackIsReadAsTheOneThatItReplaced() async throws {
        let stubs: Stubs = [
            .get("/me").json(["plan": "pro"]), .post("/plans/pro").matching(json: ["plan": "pro"]).status(204),
        ]
        let seen = try await runs(stubs) { network in
            let plan = await fetch("/me").pieces("\"")[3]
            let answer = await fetch("POST /plans/\(plan)", body: #"{"plan":"\#(plan)"}"#)
            try network.verify(.post("/plans/\(plan)").matching(json: ["plan": plan]))
            return plan + " " + answer
        }
        #expect(seen == ["word GET /me $.plan: unheardof 204"])
    }

    @Test func aRequestWithNoStubAfterAChangeIsNoFindingAndFailsNothing() async throws {
        var count = 0
        try await withEachVariation([.get("/a").json("[1]")]) { _, _ in
            count += 1
            guard await fetch("/a") == "200 []" else { return }
            try #require(await fetch("/suggestions") == "200")
        }
        #expect(count == 2)
    }

    @Test func anAnswerThatCannotBeDecodedIsAFindingAlthoughItsReportHasNoStub() async throws {
        enum Kind: String, Decodable { case photo }
        let told = try await CaughtFailures.of {
            try await withEachVariation([.get("/a").json(["kind": "photo"])]) { _, _ in
                do {
                    _ = try JSONDecoder().decode([String: Kind].self, from: Data(await fetch("/a").dropFirst(4).utf8))
                } catch {
                    await fetch("POST /log")
                    throw error
                }
            }
        }
        #expect(told.map { $0.message.hasPrefix("Under word GET /a $.kind") } == [true])
    }

    @Test func aNameCanAskForAWordAtAnyString() async throws {
        let seen = try await TrialName.$given.withValue("word GET /a $.title") {
            try await runs([.get("/a").json(["title": "Two words"])]) { _ in await fetch("/a") }
        }
        #expect(seen == [#"word GET /a $.title: 200 {"title":"Unheardof"}"#])
    }

    @Test(arguments: [
        ([NetworkVariation.Exception](), 4), ([.get("/home")], 1), (["GET /home"], 1), (["$.posts"], 3),
        (["$.posts[0].kind", "$.posts[].tags"], 2), (["$..kind"], 2), (["GET /me $.posts"], 4), (["word"], 2),
        (["empty /home"], 2),
    ])
    func routesAndPathsCanBeLeftOut(except: [NetworkVariation.Exception], count: Int) async throws {
        let stubs: Stubs = [.get("/home").json(home), .get("/me").json(["kind": "bot"])]
        #expect(try await runs(stubs, except: except) { _ in await fetch("/home") + fetch("/me") }.count == count)
    }

    @Test(arguments: [
        ("posts.kind", "write a route such as"), ("$.posts[x]", "is no JSON path"), ("", "write a route"),
    ])
    func aMistypedExceptionIsRefused(text: String, message: String) async {
        #expect(await thrown { try await runs([], except: [.init(stringLiteral: text)]) { _ in "" } }.contains(message))
    }

    @Test func withNothingToVaryItSaysWhy() async {
        let stubs: Stubs = [.get("/a").json(["id": 1]), .get("/b").status(404)]
        #expect(
            await thrown { try await runs(stubs) { _ in await fetch("/a") + fetch("/b") } } == """
                The first run got no answer that could be varied, so nothing was tried.
                  GET /a: its answer has no list or word to vary
                  GET /a: null, missing, enum, as no spec describes the answer
                  GET /b: its answer is 404, and only a success is varied
                """)
    }

    @Test func aNameThatFitsNothingFailsTheTest() async throws {
        let told = try await CaughtFailures.of {
            _ = try await TrialName.$given.withValue("empty GET /home $.psots") {
                try await runs([.get("/home").json(home)]) { _ in await fetch("/home") }
            }
        }
        #expect(
            told.map(\.message) == [
                #"SEEDBED_FAILURE="empty GET /home $.psots" names no variation of this run, so nothing changed. "#
                    + #"Did you mean "empty GET /home $.posts"?"#
            ])
    }

    @Test func aFindingIsOneIssueThatSaysHowToRepeatAndAcceptIt() async throws {
        enum Kind: String, Decodable { case photo }
        let seen = Locked<[(text: String, line: Int?)]>([])
        let line = #line + 4
        try await withKnownIssue {
            try await withEachVariation([.get("/a").json(#"[{"kind":"photo"}]"#)]) { _, _ in
                let body = Data(await fetch("/a").dropFirst(4).utf8)
                #expect(body.count > 2)
                _ = try JSONDecoder().decode([[String: Kind]].self, from: body)
            }
        } matching: { issue in
            seen.withLock { $0.append((issue.comments.last?.rawValue ?? "", issue.sourceLocation?.line)) }
            return true
        }
        try #require(seen.value.map(\.line) == [line, line - 2])
        #expect(
            seen.value[0].text.hasPrefix("Under empty GET /a $ = []: EachVariationTests.swift:\(line): Expectation"))
        let lines = seen.value[1].text.pieces("\n")
        #expect(lines[0].hasPrefix(#"Under word GET /a $[*].kind = "unheardof": the test threw "#))
        #expect(lines[0].contains("Cannot initialize Kind from invalid String value unheardof"))
        #expect(
            lines.suffix(2) == [
                "To make just this run, set SEEDBED_FAILURE='word GET /a $[*].kind'.",
                #"If the server will never add a value here, add except: ["$[*].kind"]."#,
            ])
    }

    @Test func theTableShowsWhatWasTriedAndLeftOut() async throws {
        let plan = try VariationPlan(NetworkVariation.Kind.allCases, except: ["$.b"])
        let stubs: Stubs = [.get("/a").json(#"{"a":[1],"b":[1],"c":[1],"id":"xy"}"#), .get("/text").text("hi")]
        func play(_ run: TestRun) async throws {
            try await withStubs(stubs) { network in
                try run.start(on: network)
                if await (fetch("/a") + fetch("/text")).contains(#""c":[]"#) { run.complain("it broke") }
            }
        }
        try await play(plan.first)
        let schedule = try plan.schedule(for: .test)
        for run in schedule.runs { try await play(run) }
        #expect(
            schedule.table == """
                           trickle  empty
                GET /a     -        1 FAILED, 1 ok
                GET /text  ok       -
                Left out:
                  GET /a: the exceptions name $.b
                  GET /a: word, as they look like ids or names: $.id
                  GET /a: null, missing, enum, as no spec describes the answer
                """)
    }

    #if compiler(>=6.2) && (os(macOS) || os(Linux))
    @Test func theOutputNamesTheRunThatCrashes() async {
        let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
            try await withEachVariation([.get("/a").json("[1]")]) { _, _ in
                if await Config.urlSession.fetch("http://127.0.0.1:9/a") == "200 []" { _exit(1) }
            }
        }
        let said = String(lossy: result?.standardErrorContent ?? [])
        #expect(said.contains("run 1 of 1: SEEDBED_FAILURE='empty GET /a $'"))
    }
    #endif
}
