import SeedbedTesting
import TestSupport

/// What a message of the live protocol keeps on its way through a frame.
struct FrameTests {
    private func sent(_ message: Message) throws -> Message {
        try Message(from: ByteReader(message.encoded.reduce(Data(), +)))
    }

    @Test func aRequestKeepsItsTextItsBodyAndAnEndlessTimeout() throws {
        var request = StubRequest(method: "PUT", url: "/é?a=\"", headers: ["A": "\0\n\\"], body: Data([0, 0xFF]))
        request.timeout = .infinity
        request.cachePolicy = .reloadIgnoringLocalCacheData
        guard case .request(7, let received) = try sent(.request(id: 7, request)) else {
            Issue.record("The frame is not request 7.")
            return
        }
        #expect(received.url == request.url)
        #expect(received.headers == request.headers)
        #expect(received.body == request.body)
        #expect(received.cachePolicy == request.cachePolicy)
        #expect(received.timeout == 1e9)
    }

    @Test(arguments: [Reply.Ending.complete, .hang, .error(-1001)])
    func aReplyKeepsItsTimingAndItsEnding(ending: Reply.Ending) throws {
        var reply = Reply(status: 201, headers: [Header("A", "1"), Header("A", "2")], mediaType: "text/plain")
        reply.appendChunk(Data([0, 0xFF]), delay: 0.1)
        reply.delay = 0.3
        reply.bytesPerSecond = 5
        reply.ending = ending
        guard case .outcome(7, let received) = try sent(.outcome(id: 7, Outcome(.reply(reply), answerer: "a"))) else {
            Issue.record("The frame is not outcome 7.")
            return
        }
        #expect(received.reply == reply)
    }

    @Test func chunksThatDoNotAddUpToTheBodyAreRefused() {
        var reply = Reply(body: Data("ab".utf8))
        reply.chunks = [Reply.Chunk(length: 3, delay: 0)]
        #expect(thrown { try sent(.outcome(id: 1, Outcome(.reply(reply), answerer: "a"))) } == "a frame is damaged")
    }
}
