import SeedbedTesting
import TestSupport

@testable import Seedbed

@Suite(.serialized)
struct BytesTests {
    /// The ways in which a real server's answer reaches `bytes`.
    enum Way: CaseIterable {
        case production, direct, concrete

        func run(_ body: (any URLSessionProtocol) async throws -> Void) async throws {
            guard self != .production else { return try await body(keep(URLSession(configuration: .ephemeral))) }
            try await withStubs(Stubs(unmatched: .network)) { _ in
                try await body((self == .direct ? ClientDoor.direct : .concrete).session())
            }
        }
    }

    let server: RealServer

    init() throws { server = try RealServer.endless() }

    @Test(.stubs(), arguments: ClientDoor.allCases)
    func eachPushedLineComesBeforeTheNextIsSent(door: ClientDoor) async throws {
        let stream = ResponseStream()
        try StubNetwork.current.stub(.get("/chat").streaming(stream))
        let (bytes, response) = try await door.session().bytes(from: server.url("/chat"))
        #expect((response as? HTTPURLResponse)?.statusCode == 200)
        var lines = bytes.lines.makeAsyncIterator()
        for token in ["Hel", "lo"] {
            try stream.send(event: token)
            #expect(try await lines.next() == "data: " + token)
        }
        stream.finish()
        #expect(try await lines.next() == nil)
        #expect(server.requests.isEmpty)
    }

    @Test(.stubs([.get("/a").chunk("ab").chunk("c").error(.networkConnectionLost)]), arguments: ClientDoor.allCases)
    func anErrorComesAfterTheBytesBeforeIt(door: ClientDoor) async throws {
        let (bytes, _) = try await door.session().bytes(from: server.url("/a"))
        var seen: [UInt8] = []
        let error = await #expect(throws: URLError.self) { for try await byte in bytes { seen.append(byte) } }
        #expect(seen == Array("abc".utf8))
        #expect(error?.code == .networkConnectionLost)
    }

    @Test(.stubs { Rule.offline }, arguments: ClientDoor.allCases)
    func anErrorBeforeTheHeadersIsThrownAtOnce(door: ClientDoor) async {
        let error = await #expect(throws: URLError.self) { try await door.session().bytes(from: server.url("/a")) }
        #expect(error?.code == .notConnectedToInternet)
    }

    @Test(arguments: Way.allCases)
    func leavingTheLoopEndsARealRequest(way: Way) async throws {
        try await way.run { session in
            let (bytes, _) = try await session.bytes(from: server.url("/a"))
            #expect(try await bytes.lines.first { _ in true } == "one")
            #expect(await server.seesHangUp())
            withExtendedLifetime(bytes) {}
        }
        #expect(server.requests.count == 1)
    }

    @Test(arguments: Way.allCases)
    func droppingAnUnreadStreamEndsARealRequest(way: Way) async throws {
        try await way.run { session in
            _ = try await session.bytes(from: server.url("/a"))
            #expect(await server.seesHangUp())
        }
    }

    @Test(arguments: Way.allCases)
    func cancellingTheReaderEndsARealRequest(way: Way) async throws {
        try await way.run { session in
            let (bytes, _) = try await session.bytes(from: server.url("/a"))
            let reader = Task { try await bytes.text() }
            reader.cancel()
            await #expect(throws: (any Error).self) { try await reader.value }
            #expect(await server.seesHangUp())
        }
    }

    @Test(.stubs([.get("/a").event("a").hang()]))
    func cancellingTheTaskDropsWhatIsUnreadAndIsJournalledOnce() async throws {
        let (bytes, _) = try await ClientDoor.direct.session().bytes(from: server.url("/a"))
        bytes.task.cancel()
        bytes.task.cancel()
        var iterator = bytes.makeAsyncIterator()
        let error = await #expect(throws: URLError.self) { try await iterator.next() }
        #expect(error?.code == .cancelled)
        #expect(try StubNetwork.current.journal.map(\.error?.code) == [.cancelled])
    }

    @Test(arguments: [Way.production, .direct])
    func aChallengeGoesToTheTasksDelegate(way: Way) async throws {
        let server = try RealServer.guarded()
        try await way.run { session in
            let answered = try await session.bytes(from: server.url("/a"), delegate: Witness())
            #expect(try await answered.0.text() == "in")
            let unanswered = try await session.bytes(from: server.url("/a"))
            #expect((unanswered.1 as? HTTPURLResponse)?.statusCode == 401)
        }
    }

    @Test(arguments: [
        ("a\r\nb\rc\n\n\nd", ["a", "b", "c", "d"]), ("é\u{2028}…\u{85}ą\u{2029}\n", ["é", "…", "ą"]), ("", []),
    ])
    func linesEndAsOnApplesPlatforms(text: String, lines: [String]) async throws {
        let session = MockURLSession()
        session.nextData = Data(text.utf8)
        let (bytes, _) = try await session.bytes(from: server.url("/a"))
        #expect(try await bytes.lines.reduce(into: []) { $0.append($1) } == lines)
        #expect(session.lastURL == server.url("/a"))
    }

    @Test func aBacklogKeepsItsOrderBetweenMemoryAndFile() throws {
        var random = SeededRandom(seed: 1)
        let source = random.bytes(40_000)
        let backlog = Backlog()
        var sent = Data()
        var taken = Data()
        for _ in 0..<3 {
            for _ in 0..<200 {
                let chunk = source.dropFirst(random.number(0...source.count))
                try chunk.withUnsafeBytes(backlog.append)
                sent += chunk
                if random.number(0...9) == 0 { taken += try backlog.removeNext() }
            }
            #expect(backlog.memory.count <= 1 << 20)
            while !backlog.isEmpty { taken += try backlog.removeNext() }
        }
        #expect(taken == sent)
    }
}
