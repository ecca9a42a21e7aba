import SeedbedTesting
import TestSupport

/// The end of a scope, like that of a demo, ends every answer that is under way.
@Suite(.serialized)
struct CutOffTests {
    private static let answers: [StubResponse] = [
        .hang(), .delay(.seconds(3600)), .chunk("a").hang(), .chunk("a").chunk("b", after: .seconds(3600)),
        .text(String(repeating: "x", count: 3600)).bytesPerSecond(1), .network(),
    ]

    @Test(arguments: ClientDoor.allCases, answers)
    func aRequestFailsWhenItsScopeEnds(door: ClientDoor, answer: StubResponse) async throws {
        let (silent, calls) = (try RealServer { _, _ in }, Completions())
        try await withStubs([.get("/a").respond { _ in answer }]) { network in
            var direct = Stub.get("/b")
            direct.response = answer
            try network.stub(direct)
            for path in ["/a", "/b"] {
                door.session().dataTask(with: silent.url(path), completionHandler: calls.add).resume()
                try await network.waitForRequest(.get(path), timeout: patience)
            }
        }
        #expect(await calls.wait(for: 2) == ["resourceUnavailable", "resourceUnavailable"])
        silent.stop()
    }
}
