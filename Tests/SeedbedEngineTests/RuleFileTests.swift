import SeedbedChecks
import SeedbedEngine
import SeedbedLaunch
import TestSupport
import Testing

struct RuleFileTests {
    @Test func delaysAddUpAndTheLowestRateHolds() throws {
        let engine = try Engine(
            file: """
                {"rules": [{"response": {"delay": 2, "bytesPerSecond": 10}}, {"request": "/a", "response": {"delay": 1}},
                           {"request": "/b", "response": {"status": 500}}, {"response": {"delay": 100}, "when": "never"}],
                 "stubs": [{"request": "/a", "response": {"text": "a", "delay": 0.5, "bytesPerSecond": 20}}]}
                """)
        let reply = engine.outcome(api + "/a").sent
        #expect((reply.delay, reply.bytesPerSecond) == (3.5, 10))
        #expect(engine.outcome(api + "/b").sent.delay == 2)
        #expect(engine.answer(api + "/c") == "miss")
        #expect(
            engine.history.entries[1].description
                == "GET \(api)/b -> waiting, rule for /b (stubs.json:2), slowed by the rule for all routes (stubs.json:1)"
        )
    }

    @Test func chanceDoesNotDependOnTheOrderOfRequests() throws {
        func failing(_ numbers: [Int]) throws -> Set<Int> {
            let engine = try Engine(file: #"{"rules": [{"chance": 0.2, "response": {"status": 500}}], "seed": 7}"#)
            return Set(numbers.filter { engine.answer("\(api)/\($0)") == "500" })
        }
        let numbers = Array(0..<2000)
        #expect(try failing(numbers) == failing(numbers.reversed()))
        #expect((340...460).contains(try failing(numbers).count))
    }

    @Test(arguments: [
        (#"{"rules": [{"chance": 20, "response": {}}]}"#, "chance must be from 0 to 1"),
        (#"{"rules": [{"fallback": true, "response": {}}]}"#, "it is no fallback"),
        (#"{"rules": [{"when": "a"}]}"#, #"the key "response""#),
        (#"{"rules": [], "seed": 0.5}"#, "a seed is a whole number"),
        (#"{"stubs": [{"request": "/", "chance": 1, "response": {}}]}"#, #"unknown key "chance""#),
        (#"{"stubs": [], "extraQuery": "ignore"}"#, #"write "allow""#),
    ])
    func aMistakeIsRefusedAtItsLine(text: String, cause: String) {
        let message = thrown { try Engine(file: text) }
        #expect(message.hasPrefix("stubs.json:1:") && message.contains(cause), "\(message)")
    }

    @Test func checkPointsToRules() throws {
        let stubs = Stubs {
            Stub.route("/**?*", line: 1).error(.notConnectedToInternet)
            Stub.get("/posts", line: 2)
            Rule.route("/**", line: 3).status(500)
            Rule.get("/posts", line: 4).delay(1)
        }
        #expect(
            try DeadStubs.warnings(for: stubs) == [
                "the rule for GET /posts (RuleFileTests.swift:4) can never apply: the rule for all routes (RuleFileTests.swift:3) answers all its requests first",
                #"/**?* (RuleFileTests.swift:1) gives way to more specific stubs, such as GET /posts (RuleFileTests.swift:2); to go before them, move it to "rules""#,
            ])
    }

    @Test(arguments: [false, true])
    func theStubThatNamesMoreQueryItemsWins(isSeeded: Bool) throws {
        let text = """
            {"extraQuery": "allow", "stubs": [
              {"request": {"url": "/p", "query": {"page": 2, "tag": {"$any": true}}}, "response": {"text": "both"}},
              {"request": "/p?page=2", "response": {"text": "two"}},
              {"request": "/p?page=*", "response": {"text": "some"}},
              {"request": {"url": "/q", "query": {"draft": {"$absent": true}}}, "response": {"text": "final"}},
              {"request": "/p", "response": {"text": "none"}},
              {"request": "/p/**", "response": {"text": "below"}}]}
            """
        let stubs = try StubFile.parse(Data(text.utf8), name: "stubs.json", folder: nil)
        let variables = try SeedEncoder.variables(for: Stubs(unmatched: .fail) { stubs })
        let engine = isSeeded ? Seeds(arguments: [], environment: variables).engine : try Engine(stubs)
        let routes = [
            "/p?ts=1", "/p", "/p?page=3&ts=1", "/p?ts=1&page=2", "/p?page=2&tag=a+b&ts=1", "/q?a=1", "/q?draft",
        ]
        #expect(
            routes.map { engine.answer(api + $0) } == [
                "200 none", "200 none", "200 some", "200 two", "200 both", "200 final", "miss",
            ])
    }

    @Test func variablesMatchByPostOrGet() throws {
        let engine = try Engine([.route("/graphql").matching(graphQL: "Post", variables: ["id": 7]).text("seven")])
        #expect(
            engine.answer("POST \(api)/graphql", body: #"{"operationName":"Post","variables":{"id":7,"x":1}}"#)
                == "200 seven")
        #expect(engine.answer("\(api)/graphql?operationName=Post&variables=%7B%22id%22:7%7D") == "200 seven")
        let miss = engine.outcome("POST \(api)/graphql", body: #"{"operationName":"Post","variables":{"id":8}}"#)
            .explanation
        #expect(miss?.hasSuffix("variables $.id: the request has 8, the stub wants 7") == true)
    }

    @Test func aMissInTheQueryAloneSaysHowToAllowIt() throws {
        let miss = try Engine([.get("https://cdn.example.com/**")]).outcome("https://cdn.example.com/b.png?w=200")
            .explanation
        #expect(miss?.hasSuffix("the stub does not; to take any query, write https://cdn.example.com/**?*") == true)
    }
}
