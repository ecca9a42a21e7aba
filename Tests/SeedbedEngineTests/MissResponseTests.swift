import SeedbedHost
import TestSupport
import Testing

struct MissResponseTests {
    @Test func aMissFailsItsRequestAndTheTestAlsoFromAFile() throws {
        var gone = Stub.get("/a").priority(1)
        gone.response = .miss(because: "its body was not saved")
        let stubs = Stubs([gone, Stub.get("/**").priority(9).text("other")], unmatched: .network)
        for engine in try [Engine(stubs), Engine(file: SeedEncoder.fileText(for: stubs) { SeedEncoder.exactBody($1) })]
        {
            #expect(engine.outcome("/a").explanation?.contains("its body was not saved") == true)
            #expect(engine.answer("/a") == "miss")
            #expect(engine.answer("/b") == "200 other")
            #expect(engine.close(reason: "").map(\.isMiss) == [true])
        }
    }

    @Test(arguments: [#""miss": "gone", "text": "a""#, #""status": 200, "miss": "gone""#, #""miss": " ""#])
    func aMissHasAReasonAndNoAnswer(response: String) {
        #expect(throws: SeedbedError.self) {
            try StubInput(text: Data(#"{"stubs": [{"request": "/a", "response": {\#(response)}}]}"#.utf8), name: "f")
                .stubs()
        }
    }
}
