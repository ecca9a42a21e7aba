import SeedbedTesting
import TestSupport

struct JournalTests {
    let network: StubNetwork

    init() throws {
        let stubs: Stubs = [
            .post("/posts", line: 1).status(201), .get("/posts/{id}", line: 2), .get("/unused", line: 3),
        ]
        network = try StubNetwork(stubs, engine: Engine(unmatched: .fail))
        send("POST", "/posts", #"{"title":"Hi"}"#)
        send("GET", "/posts/7")
        send("GET", "/posts/8")
    }

    private func send(_ method: String, _ path: String, _ body: String = "") {
        _ = network.engine.resolve(StubRequest(method: method, url: "https://a.test" + path, body: Data(body.utf8))) {
            _ in
        }
    }

    private func failure(_ body: () async throws -> Void) async throws -> String {
        try await CaughtFailures.of(body).map(\.message).joined(separator: "\n\n")
    }

    @Test func whatHoldsPasses() async throws {
        try network.verify(.post("/posts").matching(json: ["title": "Hi"]))
        try network.verify(.get("/posts/*"), count: 2...)
        try network.verify(.delete("/**"), count: 0)
        try network.verify(inOrder: [.post("/posts"), .get("/posts/8")])
        try network.verifyNoMisses()
        #expect(try network.requests(matching: .get("/posts/{n}")).map { $0.pathParameters["n"] } == ["7", "8"])
        #expect(try await network.waitForRequest(.get("/posts/*"), count: 2).url == "https://a.test/posts/8")
        #expect(network.unusedStubs.map(\.description) == ["GET /unused (JournalTests.swift:3)"])
    }

    @Test func aWaitThatTimesOutShowsTheNearestRequests() async throws {
        let message = try await failure {
            try await network.waitForRequest(.post("/posts").matching(json: ["title": "Ho"]), timeout: .milliseconds(1))
        }
        #expect(
            message.hasPrefix(
                """
                Expected 1 request for POST /posts within 0.001 s, but saw 0.
                Nearest:
                  1. POST https://a.test/posts -> 201, POST /posts (JournalTests.swift:1)
                     json $.title: the request has "Hi", the test wants "Ho"
                  2. GET https://a.test/posts/7 -> 200, GET /posts/{id} (JournalTests.swift:2)
                """))
    }

    @Test func eachVerificationSaysWhatItSaw() async throws {
        #expect(
            try await failure { try network.verify(.get("/posts/*"), count: ...1) }.hasPrefix(
                "Expected at most 1 request for GET /posts/*, but saw 2.\nMatching:\n  2. "))
        #expect(
            try await failure { try network.verify(inOrder: [.get("/posts/7"), .post("/posts")]) }.hasPrefix(
                "Expected a request for POST /posts after GET /posts/7, but saw none."))
        #expect(
            try await failure { try network.verifyAllStubsUsed() }
                == "1 stub answered no request.\n  GET /unused (JournalTests.swift:3)")
        send("GET", "/Unused")
        #expect(try await failure { try network.verifyNoMisses() }.hasSuffix("; case matters in a path"))
        #expect(network.misses.map(\.description) == ["GET https://a.test/Unused -> no stub"])
    }

    @Test func aVerificationThatNeedsDroppedEntriesSaysSo() async throws {
        for _ in 0..<Limits.journalEntries { send("GET", "/posts/1") }
        try network.verify(.get("/posts/1"), count: 100...)
        #expect(
            try await failure { try network.verify(.post("/posts"), count: 0) }.contains(
                "has dropped its oldest 3 requests, which this needs."))
        #expect(
            try await failure { try network.verifyNoMisses() }.hasPrefix(
                "Cannot verify that there was no miss. The journal is full"))
        network.clearJournal()
        try network.verify(.post("/posts"), count: 0)
    }

    @Test func misuseIsAnError() {
        #expect(
            thrown { try network.remove(.get("/unusde")) }
                == "There is no stub for GET /unusde to remove. Nearest: GET /unused")
        #expect(thrown { try network.stub(.get("/fine"), .get("bad")) }.contains("is not a URL"))
        #expect(network.engine.stubs.count == 3)
        #expect(
            thrown { try network.journal[0].request.decode([Int].self) }.hasPrefix(
                "The body of POST https://a.test/posts (14 bytes) is no Array<Int>"))
    }
}
