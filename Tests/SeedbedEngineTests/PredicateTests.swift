import SeedbedHost
import TestSupport
import Testing

struct PredicateTests {
    @Test func itSeesOnlyRequestsThatMeetAllElse() throws {
        let seen = Locked<Set<String>>([])
        let stub = Stub.post("/p").matching(json: ["a": 1]).matching { request in
            seen.withLock { $0.insert(String(lossy: request.body)).inserted }
        }
        let engine = try Engine([stub])
        #expect(engine.answer("POST \(api)/p", body: #"{"a":2}"#) == "miss")
        #expect(engine.answer("POST \(api)/q", body: #"{"a":1,"b":1}"#) == "miss")
        #expect(engine.answer("POST \(api)/p", body: #"{"a":1}"#) == "200")
        #expect(seen.value == [#"{"a":1}"#])
    }

    @Test func aMissTellsItsVerdict() throws {
        let engine = try Engine([.post("/p").matching { try $0.decode(Int.self) > 1 }])
        #expect(
            engine.explanation("POST \(api)/p", body: "1").hasSuffix("predicate: the stub's closure returned false"))
        #expect(engine.explanation("POST \(api)/p").contains("predicate: the stub's closure threw The body of POST"))
    }

    @Test func itCannotTravel() {
        let message = thrown { try SeedEncoder.variables(for: [.get("/a", line: 1).matching { _ in true }]) }
        #expect(message.hasPrefix("GET /a (PredicateTests.swift:1) has a "))
        #expect(message.hasSuffix("cannot travel to another process. Launch with live instead."))
    }

    @Test func aBodyThatCannotBeReadFailsOnlyWhereItIsNeeded() async throws {
        let stubs: Stubs = [.post("/p").matching(json: "{}"), .post("/p"), .post("/q")]
        let network = try StubNetwork(stubs, engine: Engine(unmatched: .network))
        let answers = ["/p", "/q"].map {
            network.engine.answer("POST \(api)\($0)", body: "{}", headers: ["Content-Encoding": "gzip"])
        }
        let cause = "The body of POST \(api)/p is not gzip or deflate data, or is damaged or cut short"
        #expect(answers == [cause, "200"])
        let failures = try await CaughtFailures.of { try network.verify(.post("/p").matching(json: "{}"), count: 0) }
        #expect(failures.map(\.message) == ["Cannot tell which requests match POST /p. " + cause])
    }
}
