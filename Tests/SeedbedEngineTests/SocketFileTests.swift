import SeedbedHost
import TestSupport
import Testing

struct SocketFileTests {
    private func parse(_ stub: String) throws -> Stubs {
        try StubFile.parse(Data(#"{"stubs": [\#(stub)]}"#.utf8), name: "s.json", folder: ".")
    }

    private static let built: [Stub] = [
        .socket("wss://a.test/{id}").send("é\n").send(.json("{ }"), after: .seconds(2)).send(.json(["a": 1]))
            .send(.data(Data([0, 255]))).close(4000, reason: "bye", after: .seconds(1)).protocols("v1", "v2")
            .on(.text(glob: "PING *"), send: "a", "b", after: .milliseconds(100), times: 2)
            .on(.json(#"{"id": {"$any": true}}"#), close: 1006).on(.data(Data([1]))).on(.any, send: "?"),
        .socket("/refused").status(403),
        .socket("/again").drop().header("Set-Cookie", "a=1").setting("seen").then(.status(503)).then(.socket),
    ]

    @Test(arguments: built)
    func aStubReadsBackAsItWasBuilt(stub: Stub) throws {
        let text = try SeedEncoder.fileText(for: [stub]) { SeedEncoder.exactBody($1) }
        let again = try #require(StubFile.parse(Data(text.utf8), name: "s.json", folder: ".").all.first)
        #expect(again.responses.map(\.acceptedScript) == stub.responses.map(\.acceptedScript))
        #expect(again.responses.map(\.reply) == stub.responses.map(\.reply))
        #expect(again.pattern.conditions == stub.pattern.conditions)
    }

    @Test func aPlainSocketIsWrittenInPlaceOfAResponse() throws {
        let members = try StubWriter { SeedEncoder.exactBody($1) }
            .members(of: .socket("wss://a.test/").send("hi").on("bye", close: 1000), withSource: false)
        #expect(
            JSON.object(members).compactText() == #"{"request":"GET wss://a.test/","socket":{"open":[{"text":"hi"}],"#
                + #""replies":[{"on":{"text":"bye"},"close":1000}]}}"#)
    }

    @Test(arguments: [
        (#""socket": {"opens": []}"#, #"unknown key "opens"; did you mean "open"?"#),
        (#""socket": {"open": [{"delay": 1}]}"#, #"a message needs "text", "json" or "base64""#),
        (#""socket": {"open": [{"text": "a", "json": 1}]}"#, #"give "text" or "json", not both"#),
        (#""socket": {"open": [{"base64": "!"}]}"#, "this is not base64"),
        (#""socket": {"open": [{"text": "a", "delay": -1}]}"#, "outside the limit"),
        (#""socket": {"replies": [{"send": []}]}"#, #"the key "on" is missing"#),
        (#""socket": {"replies": [{"on": {}, "times": 0}]}"#, "times must be at least 1"),
        (#""socket": {"replies": [{"on": {"text": {"a": 1}}}]}"#, "expected a string"),
        (#""socket": {"close": 200}"#, "200 is not a close code"),
        (#""socket": {"close": {"code": 1006, "reason": "a"}}"#, "cannot have a reason"),
        (#""socket": {"protocols": "a, b"}"#, "is not a subprotocol"),
        (#""socket": {}, "response": {}"#, "not both"),
        (#""response": {"socket": {}, "text": "a"}"#, "a socket has messages, not a body"),
        (#""response": {"socket": {"close": 1000}, "status": 403}"#, "refused has no messages"),
    ])
    func aMistakeIsNamedAtItsPlace(keys: String, cause: String) {
        let message = thrown { try parse(#"{"request": "wss://a.test/", \#(keys)}"#) }
        #expect(message.hasPrefix("s.json:1:"))
        #expect(message.contains(cause))
    }

    @Test(arguments: [("https://a.test/", "starts with wss:// or ws://"), ("POST /a", "opens with GET")])
    func aRouteThatNoSocketHasIsRefused(route: String, cause: String) {
        let message = thrown { try parse(#"{"request": "\#(route)", "socket": {}}"#) }
        #expect(message.hasPrefix("s.json:1:"))
        #expect(message.contains(cause))
    }

    @Test(arguments: [
        (Stub.socket("/a").close().send("late"), "nothing can follow the closing of a socket"),
        (Stub.socket("/a").send(.json("{")), "the JSON message"),
        (Stub.socket("/a").on(.json("{")), "the JSON condition"),
        (Stub.socket("/a").close(reason: String(repeating: "é", count: 62)), "at most 123 bytes, not 124"),
        (Stub.socket("https://a.test/"), "starts with wss:// or ws://"),
        (Stub.get("/a").then(.socket), "start it with Stub.socket"),
    ])
    func aMistakeInCodeIsThrownWithItsLine(stub: Stub, cause: String) {
        let message = thrown { try Engine(unmatched: .fail).add([stub]) }
        #expect(message.contains("(SocketFileTests.swift:"))
        #expect(message.contains(cause))
    }

    @Test func otherCallsMayStandBetweenSocketCalls() {
        let stub = Stub.socket("/a").matching(header: "X-A").send("a").header("X-B", "1").when("on").send("b")
            .then(.socket).send("c").delay(.seconds(1))
        #expect(
            stub.responses.map { $0.script?.open.map(\.event) } == [[.message("a"), .message("b")], [.message("c")]])
        #expect(stub.responses.map(\.reply.delay) == [0, 1])
        #expect(stub.responses[0].reply.headers == [Header("X-B", "1")])
        #expect(stub.requiredStates == ["on"])
    }

    @Test func twoStubsFromOneBuilderKeepTheirOwnMessages() {
        var shared: SocketBuilder<Stub> = Stub.socket("/a")
        shared = shared.send("a")
        let stubs: [Stub] = [shared.send("b"), shared.send("c"), shared.build()]
        let events: [[SocketEvent]?] = stubs.map { $0.response.script?.open.map(\.event) }
        #expect(events == [[.message("a"), .message("b")], [.message("a"), .message("c")], [.message("a")]])
    }

    @Test func aLogKeepsItsLatestMessages() {
        var log = SocketLog()
        for number in 0..<Limits.journalEntries + 5 {
            log.append(JournalMessage("\(number)", isFromApp: number == 2, time: .zero))
        }
        #expect(log.messages.count == Limits.journalEntries)
        #expect(log[4] == nil)
        #expect(log[5]?.message == "5")
        #expect(log.droppedFromApp == 3)
    }
}
