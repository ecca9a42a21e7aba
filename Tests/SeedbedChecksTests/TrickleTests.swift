import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct TrickleTests {
    /// Keeps the pieces in which a body comes.
    private final class Pieces: NSObject, URLSessionDataDelegate {
        let state = Monitor<(pieces: [Data], isOver: Bool)>(([], false))

        func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
            state.update { $0.pieces.append(data) }
        }

        func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
            state.update { $0.isOver = true }
        }
    }

    /// The pieces of the answer in each run.
    private func runs(_ stub: Stub, meanwhile: () throws -> Void = {}) async throws -> [[Data]] {
        var seen: [[Data]] = []
        try await withEachVariation([stub], variations: [.trickle]) { _, variation in
            #expect(variation == nil)
            let delegate = Pieces()
            let session = keep(URLSession(configuration: .ephemeral, delegate: delegate, delegateQueue: nil))
            try meanwhile()
            let url = try #require(URL(string: "http://127.0.0.1:9/a"))
            session.dataTask(with: URLRequest(url: url, timeoutInterval: requestPatience)).resume()
            seen.append(await delegate.state.wait(timeout: patience) { $0.isOver ? $0.pieces : nil } ?? [])
        }
        return seen
    }

    // Apple's sessions may join pieces that wait for the delegate.
    #if os(Linux)
    @Test(arguments: [Stub.get("/a").event("é"), .get("/a").data(Data("data: é\n\n".utf8))])
    func theSameBytesComeOneAtATime(stub: Stub) async throws {
        let body = Data("data: é\n\n".utf8)
        #expect(try await runs(stub) == [[body], body.map { Data([$0]) }])
    }

    @Test func soDoThoseThatTheTestPushes() async throws {
        let stream = ResponseStream()
        let seen = try await runs(.get("/a").streaming(stream)) {
            try stream.send("ab")
            stream.finish()
        }
        #expect(seen == [[Data("ab".utf8)], [Data("a".utf8), Data("b".utf8)]])
    }
    #endif

    @Test func pastTheLimitTheRestComesAsUsual() {
        var reply = Reply(body: Data("abcde".utf8))
        reply.trickledBytes = 2
        var queue = EventQueue(reply, method: "GET")
        var pieces: [String] = []
        while queue.nextPause != nil {
            if case .data(let data) = queue.removeFirst() { pieces.append(String(lossy: data)) }
        }
        #expect(pieces == ["a", "b", "cde"])
    }

    @Test func wholeJSONIsNotTrickled() async {
        #expect(await thrown { try await runs(.get("/a").json("[1]")) }.hasPrefix("The first run got no answer"))
    }
}
