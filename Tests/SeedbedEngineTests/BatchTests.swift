import SeedbedHost
import TestSupport
import Testing

struct BatchTests {
    private static func stub(_ name: String) -> Stub { Stub.post("/graphql", line: 1).matching(graphQL: name) }
    private let a = BatchTests.stub("A").json(["a": 1])
    private let b = BatchTests.stub("B").json(["b": 2])

    private func outcome(_ engine: Engine, _ names: String...) -> Outcome {
        let operations = names.map { #"{"query": "query \#($0) { x }", "variables": {"id": "\#($0)1"}}"# }
        return engine.outcome("POST \(api)/graphql", body: " [\(operations.joined(separator: ","))]")
    }

    @Test func eachOperationGetsItsOwnAnswerInOrder() throws {
        let stubs: Stubs = [
            a.header("Set-Cookie", "a=1").setting("seen").then(.json(["a": 2])),
            b.delay(.seconds(2)).header("Set-Cookie", "b=1"),
            Self.stub("C").when("seen").json(["c": "{{json.variables.id}}"]).templated(),
            .post("/graphql").json("null"),
        ]
        let seeded = try Seeds(arguments: [], environment: SeedEncoder.variables(for: stubs)).engine
        for engine in [try Engine(stubs), seeded] {
            let plan = outcome(engine, "B", "A", "A", "C", "D").sent
            #expect(String(lossy: plan.body) == #"[{"b":2},{"a":1},{"a":2},{"c":"C1"},null]"#)
            #expect(plan.headers.map(\.value) == ["b=1", "a=1"])
            #expect(plan.delay == 2)
        }
    }

    @Test func theJournalHasOneRequestThatMatchesEachOperation() throws {
        let network = try StubNetwork([a, b], engine: Engine(unmatched: .fail))
        _ = outcome(network.engine, "A", "B")
        #expect(network.journal.count == 1)
        try network.verifyAllStubsUsed()
        try network.verify(.post("/graphql").matching(graphQL: "B").matching(json: ["variables": ["id": "B1"]]))
        try network.verify(
            .post("/graphql").matching(graphQL: "B").matching(json: ["variables": ["id": "A1"]]), count: 0)
    }

    @Test func anOperationWithoutAStubFailsTheBatchUnderAnyPolicy() throws {
        let outcome = outcome(try Engine(Stubs([a], unmatched: .network)), "A", "Z")
        #expect(outcome.isMiss)
        #expect(
            outcome.explanation == """
                Operation 2 of 2 in a GraphQL batch: No stub matches POST \(api)/graphql
                Nearest: POST /graphql (BatchTests.swift:1)
                  GraphQL operation: the request has "Z", the stub wants "A"
                """)
    }

    @Test func aFaultOfOneOperationIsTheBatchs() throws {
        #expect(outcome(try Engine([a, b.status(401)]), "A", "B").result == "401")
        #expect(outcome(try Engine([a, Self.stub("B").error(.timedOut)]), "A", "B").result == "timedOut")
    }

    @Test(arguments: [
        (stub("B").text("no"), "give POST /graphql (BatchTests.swift:1) a JSON body"),
        (stub("B").network(), "by network"),
    ])
    func anAnswerThatFitsNoListIsAnError(other: Stub, cause: String) throws {
        #expect(outcome(try Engine([a, other]), "A", "B").explanation?.contains(cause) == true)
    }

    @Test func aLaterSetStillOverrides() throws {
        let engine = try Engine([a])
        try engine.add([.route("/**?*").error(.notConnectedToInternet)])
        #expect(outcome(engine, "A").result == "notConnectedToInternet")
    }
}
