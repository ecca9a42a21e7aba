import SeedbedEngine
import TestSupport
import Testing

struct ChainTests {
    private let stub = Stub.get("/a")

    @Test func aGivenValueCountsThoughItIsTheDefault() {
        #expect(stub.status(301).redirect(to: "/b", status: 302).response.reply.status == 302)
        #expect(stub.status(301).redirect(to: "/b").response.reply.status == 301)
        #expect(stub.status(201).redirect(to: "/b").response.reply.status == 302)
        let typed = stub.header("Content-Type", "a/b")
        #expect(typed.data(Data(), contentType: MediaType.binary).response.reply.contentType == MediaType.binary)
        #expect(typed.data(Data()).response.reply.contentType == "a/b")
    }

    /// Each step goes on from any earlier stub, so chains fork.
    @Test(arguments: 1...5 as ClosedRange<UInt64>)
    func stubsWithOneStartKeepTheirOwnChunksAndResponses(seed: UInt64) {
        var random = SeededRandom(seed: seed)
        var made: [(stub: Stub, responses: [[String]])] = [(stub, [[]])]
        for step in 0..<200 {
            var next = made[random.number(max(0, made.count - 4)...made.count - 1)]
            switch random.number(0...9) {
            case 0: next = (next.stub.then(.status(200)), next.responses + [[]])
            case 1: next.stub = next.stub.header("X-Step", "\(step)")
            default:
                next.stub = next.stub.chunk("\(step);")
                next.responses[next.responses.count - 1].append("\(step);")
            }
            made.append(next)
        }
        for (stub, responses) in made {
            let replies = stub.responses.map(\.reply)
            #expect(replies.map { String(lossy: $0.body) } == responses.map { $0.joined() })
            #expect(replies.map { $0.chunks?.map(\.length) ?? [] } == responses.map { $0.map(\.count) })
        }
    }
}
