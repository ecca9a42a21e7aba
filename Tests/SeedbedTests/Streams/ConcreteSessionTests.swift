import SeedbedTesting
import TestSupport

/// On Linux these rest on private names of Foundation, so they are what fails when a new toolchain drops one.
@Suite(.serialized, .stubs())
struct ConcreteSessionTests {
    let server: RealServer
    let witness = Witness(followsRedirects: false)
    let session: URLSession

    init() throws {
        server = try RealServer.endless()
        session = try #require(ClientDoor.concrete.session(delegate: witness) as? URLSession)
    }

    private var put: URLRequest {
        var request = URLRequest(url: server.url("/up"))
        request.httpMethod = "PUT"
        return request
    }

    @Test func aDelegateGetsEachChunkOfAStreamThatNeverEnds() async throws {
        try StubNetwork.current.stub(.get("/a").chunk("a").chunk("b").chunk("c", after: .milliseconds(5)).hang())
        let task = session.dataTask(with: server.url("/a"))
        task.resume()
        #expect(await witness.wait(for: "c") == ["a", "b", "c"])
        task.cancel()
        #expect(await witness.wait(for: "cancelled") == ["a", "b", "c", "cancelled"])
    }

    @Test func aDelegateGetsARealStreamAsItComes() async throws {
        try StubNetwork.current.stub(.get("/a").network())
        let task = session.dataTask(with: server.url("/a"))
        task.resume()
        #expect(await witness.wait(for: "one\n") == ["one\n"])
        task.cancel()
        #expect(await server.seesHangUp())
    }

    @Test func aHandlerGetsTheWholeBodyThoughTheSessionHasADelegate() async throws {
        try StubNetwork.current.stub(.get("/a").chunk("a").chunk("b").chunk("c", after: .milliseconds(5)).chunk("d"))
        #expect(await session.fetch(server.origin + "/a") == "200 abcd")
        #expect(try await session.data(from: server.url("/a"), delegate: witness).0 == Data("abcd".utf8))
    }

    #if os(Linux)
    @Test func aChunkDoesNotResumeASuspendedTask() async throws {
        let stream = ResponseStream()
        try StubNetwork.current.stub([.get("/a").streaming(stream), .get("/b").delay(.milliseconds(5))])
        let task = session.dataTask(with: server.url("/a"))
        task.resume()
        try stream.send("a")
        _ = await witness.wait(for: "a")
        task.suspend()
        try stream.send("b")
        stream.finish()
        // This answer takes the same way as the chunk would, and after it.
        #expect(await session.fetch(server.origin + "/b") == "200")
        #expect(task.state == .suspended)
        task.resume()
        #expect(await witness.wait(for: "end") == ["a", "b", "end"])
    }

    @Test func aRefusedRedirectCompletesWithItsOwnResponse() async throws {
        try StubNetwork.current.stub(.get("/a").status(302).header("Location", "/b").text("moved"))
        let task = session.dataTask(with: server.url("/a"))
        task.resume()
        #expect(await witness.wait(for: "end") == ["redirect", "moved", "end"])
        #expect((task.response as? HTTPURLResponse)?.statusCode == 302)
    }
    #endif

    @Test func cancelsThatRaceChunksEndEachTaskOnce() async throws {
        try StubNetwork.current.stub(
            (0..<20).reduce(Stub.get("/a")) { stub, _ in stub.chunk("x", after: .microseconds(100)) })
        for number in 0..<200 {
            let task = session.dataTask(with: server.url("/a"))
            task.resume()
            DispatchQueue.global().asyncAfter(deadline: .now() + .microseconds(number * 30), execute: task.cancel)
        }
        await witness.waitForEndings(200)
        try StubNetwork.current.stub(.get("/b").text("last").delay(.milliseconds(10)))
        session.dataTask(with: server.url("/b")).resume()
        #expect(await witness.wait(for: "last")?.prefix { $0 != "last" }.count { $0 != "x" } == 200)
    }

    @Test(arguments: ["data", "file", "from the delegate"])
    func anUploadsBodyIsMatchedAndJournalled(body: String) async throws {
        let scratch = try Scratch()
        try StubNetwork.current.stub(.put("/up").matching(text: body).text("matched"))
        switch body {
        case "data": session.uploadTask(with: put, from: Data(body.utf8)).resume()
        case "file":
            session.uploadTask(with: put, fromFile: URL(fileURLWithPath: try scratch.write("up", body))).resume()
        default: session.uploadTask(withStreamedRequest: put).resume()
        }
        #expect(await witness.wait(for: "end") == ["matched", "end"])
        #expect(try StubNetwork.current.journal.map(\.request.body) == [Data(body.utf8)])
        withExtendedLifetime(scratch) {}
    }
}
