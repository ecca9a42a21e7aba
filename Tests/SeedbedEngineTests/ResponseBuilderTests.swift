import SeedbedHost
import TestSupport
import Testing

/// Each pair of calls means what it reads as, or is an error.
struct ResponseBuilderTests {
    private static let stub = Stub.get("/", line: 1)
    private static let second = Duration.seconds(1)

    /// The status, the headers as sent, and each event with its second.
    private func played(_ stub: Stub) throws -> String {
        _ = try stub.compiled()
        let plan = stub.response.reply
        let headers = plan.sentHeaders(method: "GET").filter { !$0.isNamed("Content-Length") }.map(\.value)
        let events = timeline(of: plan, unit: 1)
        return ([plan.summary] + headers + events).joined(separator: " | ")
    }

    private static let pairs: [(Stub, String)] = [
        (stub.json("[1]").chunk("[2]", after: second), "200 | application/json | 0 head | 0 [1] | 1 [2] | 1 end"),
        (stub.text(":\n").event("a"), "200 | text/event-stream | 0 head | 0 :\n | 0 data: a\n\n | 0 end"),
        (stub.chunk(Data([65])).delay(second), "200 | application/octet-stream | 1 head | 1 A | 1 end"),
        (
            stub.json("1").chunk("a").delay(second).chunk("b"),
            "200 | application/json | 0 head | 0 1 | 0 a | 1 b | 1 end"
        ),
        (
            stub.json("1").chunk("").delay(second).error(.timedOut),
            "200, then timedOut | application/json | 0 head | 0 1 | 1 end"
        ),
        (stub.text("a").json("1").status(500).status(201), "201 | application/json | 0 head | 0 1 | 0 end"),
        (stub.status(301).redirect(to: "/a").redirect(to: "/b"), "301 | /b | 0 head | 0 end"),
        (
            stub.header("Content-Type", "a/b").header("content-type", "c/d").text("x"),
            "200 | c/d | 0 head | 0 x | 0 end"
        ),
        (stub.header("Content-Type", "a/b").data(Data(), contentType: "c/d"), "200 | c/d | 0 head | 0 end"),
    ]

    @Test(arguments: pairs)
    func aPairMeansWhatItReadsAs(stub: Stub, expected: String) throws { #expect(try played(stub) == expected) }

    private static let contradictions: [(Stub, String)] = [
        (stub.chunk("a").json("1"), "this body would replace the chunks before it; give it first, or as a chunk"),
        (
            stub.json("1").event("a"),
            "an event cannot follow a body of application/json; give that body as an event too"
        ),
        (stub.error(.timedOut).hang(), "a response ends in one way; give error or hang, not both"),
        (stub.network().hang(), "a response that goes to the network cannot fail or hang too; give one of them"),
        (
            stub.text("a").network(),
            "a response that goes to the network cannot have a body; to change the real one, give a patch"
        ),
        (
            stub.patching(json: "{}"),
            #"a patch changes a real answer, or in Swift a body before it; add "network": true, or network()"#
        ),
        (
            stub.network().respond { _ in .status(200) },
            "a response answers in one way; give network or respond, not both"
        ),
        (
            stub.respond { _ in .status(500) }.status(200),
            "a closure makes the whole response; set its status, body and delay in the closure"
        ),
        (
            stub.streaming(ResponseStream()).hang(),
            "a stream ends when the test says so; call its finish() or cut() instead"
        ),
    ]

    @Test(arguments: contradictions)
    func aContradictionIsAnErrorAtItsLine(stub: Stub, cause: String) {
        #expect(thrown { try stub.compiled() } == "GET / (ResponseBuilderTests.swift:1): " + cause)
    }

    @Test func theLastWordOnAStateCounts() throws {
        let engine = try Engine([.post("/a").setting("s").clearing("s"), .get("/a").when("s")])
        _ = engine.outcome("POST /a")
        #expect(engine.answer("/a") == "miss")
    }

    @Test func everyGateMustOpen() throws {
        let gates = [ResponseGate(), ResponseGate()]
        let engine = try Engine([.get("/a").held(by: gates[0]).held(by: gates[1])])
        _ = engine.outcome("/a")
        gates[1].release()
        #expect(engine.history.entries.map(\.status) == [nil])
        gates[0].release()
        #expect(engine.history.entries.map(\.status) == [200])
    }

    @Test func stubsThatGrowFromOneDoNotSeeEachOther() {
        let common = Self.stub.chunk("a").then(.status(201)).chunk("b")
        let (left, right) = (common.chunk("c").then(.status(202)), common.chunk("d").then(.status(203)))
        #expect(left.responses.map { String(lossy: $0.reply.body) } == ["a", "bc", ""])
        #expect(right.responses.map { String(lossy: $0.reply.body) } == ["a", "bd", ""])
        #expect(common.responses.map(\.reply.status) == [200, 201])
    }

    @Test func binaryChunksTravel() throws {
        let stub = Self.stub.chunk(Data([0xFF])).chunk("é", after: Self.second)
        let text = try SeedEncoder.fileText(for: [stub]) { SeedEncoder.exactBody($1) }
        #expect(try Engine(file: text).outcome("/").sent == stub.response.reply)
    }
}
