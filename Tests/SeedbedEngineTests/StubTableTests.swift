import SeedbedHost
import TestSupport
import Testing

struct StubTableTests {
    @Test func aStubWithTimesGivesWayInEitherOrder() throws {
        let (limited, lasting) = (Stub.get("/p").status(503).times(2), Stub.get("/p"))
        for stubs in [[limited, lasting], [lasting, limited]] {
            let engine = try Engine(Stubs(stubs))
            #expect((0..<4).map { _ in engine.answer(api + "/p") } == ["503", "503", "200", "200"])
            #expect(try DeadStubs.warnings(for: Stubs(stubs)) == [])
        }
    }

    @Test func timesHoldsUnderRacingRequests() throws {
        let engine = try Engine([.get("/p").status(201).times(50), .get("/p")])
        let created = Locked(0)
        DispatchQueue.concurrentPerform(iterations: 200) { _ in
            if engine.answer(api + "/p") == "201" { created.increment() }
        }
        #expect(created.value == 50)
    }

    @Test func aTestSetsAndClearsAState() throws {
        let network = try StubNetwork(
            [.get("/p"), .get("/p").when("out").status(401)], engine: Engine(unmatched: .fail))
        network.set(state: "out")
        #expect(network.states == ["out"])
        #expect(network.engine.answer(api + "/p") == "401")
        network.clear(state: "out")
        #expect(network.engine.answer(api + "/p") == "200")
    }

    @Test func aRemovedStubNoLongerClaimsItsRoute() throws {
        let engine = Engine(unmatched: .fail, ignoresOrigin: true)
        try engine.add([.get("/x"), .get("/y"), .get("/z")])
        let layer = try engine.add([.get("https://a.test/p")])
        let rejected = thrown { try engine.add([.get("https://b.test/q"), .route("https://b.test/p")]) }
        #expect(rejected.contains("collide, since a server ignores hosts"))
        #expect(engine.answer("/q") == "miss")
        engine.remove(layer: layer)
        try engine.add([.get("https://a.test/q"), .route("https://b.test/p").status(201)])
        #expect(engine.answer("/p") == "201")
    }

    @Test(arguments: 0..<10 as Range<UInt64>)
    func amongManyConditionsTheIndexFindsWhatAScanFinds(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let values = ["1", "1.0", "2", "\"1\"", "true", "null", "[1]", "{\"x\":1}", "{}"]
        func object(_ values: [String]) -> String {
            let keys = ["a", "b", "c"].filter { _ in random.number(0...2) > 0 }
            return "{" + keys.map { "\"\($0)\":\(random.pick(values))" }.joined(separator: ",") + "}"
        }
        let engine = Engine(unmatched: .fail)
        var layers: [Int] = []
        for round in 0..<30 {
            let stubs = (0..<8).map { _ in
                let stub = Stub.post("/p").matching(json: object(values + [#"{"$any":true}"#, #"{"$absent":true}"#]))
                return random.pick([stub, stub.matching(header: "H", random.pick(["1", "2"]))])
            }
            layers.append(try engine.add(Stubs(stubs)))
            for _ in 0..<(round % 10 == 9 ? 12 : 0) { engine.remove(layer: random.pick(layers)) }
            for _ in 0..<5 {
                let request = StubRequest(
                    method: "POST", url: api + "/p", headers: ["h": random.pick(["1", "2"])],
                    body: Data(object(values).utf8))
                let parsed = ParsedRequest(request)
                let scanned = engine.stubs.filter { $0.matcher.matches(parsed) }.max { $1.outranks($0) }
                #expect(engine.match(request) === scanned, "\(String(lossy: request.body))")
            }
        }
    }

    @Test func checkKnowsTheNewConditions() throws {
        let stubs: Stubs = [
            .get("/a", line: 1), .get("/a", line: 2).matching(header: "H", .absent),
            .get("/b", line: 3).matching(header: "H", .glob("a*")), .get("/b", line: 4).matching(header: "H"),
            .post("/c", line: 5).matching(json: "{}").matching(form: "f"),
            .post("/d", line: 6).matching(json: "[1]").matching(text: "[2]"),
            .get("/e", line: 7), .get("/e", line: 8).matching { _ in true },
            .get("https://api*.a.test/f?id={id}", line: 9), .get("https://api*.a.test/f?id=*", line: 10),
        ]
        let warnings = try DeadStubs.warnings(for: stubs).map {
            $0.replacingOccurrences(of: "StubTableTests.swift:", with: "")
        }
        #expect(
            warnings == [
                "GET /b (3) can never answer: GET /b (4) takes all its requests",
                "POST /c (5) can never answer: it wants a body that is both JSON and a form",
                "POST /d (6) can never answer: its text does not meet its JSON condition",
                "GET https://api*.a.test/f?id={id} (9) can never answer: GET https://api*.a.test/f?id=* (10) takes all "
                    + "its requests",
            ])
    }
}
