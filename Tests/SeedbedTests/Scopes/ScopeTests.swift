import SeedbedTesting
import TestSupport

@Suite(
    .serialized,
    .stubs([.get("/outer").text("suite"), .get("/both").text("suite"), .get("/next").text("1").then(.text("2"))]))
struct TraitTests {
    let server: RealServer

    init() throws { server = try RealServer() }

    @Test(.stubs([.route("/bo*").text("test")]))
    func aTestsScopeNestsInItsSuites() async throws {
        let client = HTTPClient()
        #expect(
            try await [client.get(server.url("/outer")), client.get(server.url("/both"))].map { String(lossy: $0) } == [
                "suite", "test",
            ])
    }

    @Test(arguments: 0..<3)
    func eachCaseStartsAfresh(_: Int) async throws {
        #expect(await Config.urlSession.fetch(server.origin + "/next") == "200 1")
        #expect(try StubNetwork.current.journal.count == 1)
    }
}

@Suite(.serialized)
struct ScopeTests {
    let server: RealServer

    init() throws { server = try RealServer() }

    @Test(arguments: ClientDoor.allCases)
    func parallelScopesSeeTheirOwnStubs(door: ClientDoor) async throws {
        let (arrived, gate) = (Locked(0), ResponseGate())
        try await withThrowingTaskGroup(of: Void.self) { group in
            for number in 0..<200 {
                group.addTask {
                    try await withStubs([.get("/same").text("\(number)").held(by: gate)]) { network in
                        async let answer = door.session().fetch(server.origin + "/same")
                        try await network.waitForRequest(.get("/same"), timeout: patience)
                        // All 200 scopes are open, each with its request waiting, before any is answered.
                        if arrived.increment() == 200 { gate.release() }
                        #expect(await answer == "200 \(number)")
                        try network.verify(.get("/same"), count: 1)
                    }
                }
            }
            try await group.waitForAll()
        }
    }

    @Test(arguments: ClientDoor.allCases)
    func aSingletonUsesTheCurrentTasksScope(door: ClientDoor) async throws {
        let singleton = door.session()
        for text in ["one", "two"] {
            try await withStubs([.get("/a").text(text)]) { _ in
                #expect(await singleton.fetch(server.origin + "/a") == "200 \(text)")
            }
        }
    }

    @Test(arguments: ClientDoor.allCases)
    func aQueueUsesTheScopeThatTheSessionCameFrom(door: ClientDoor) async throws {
        try await withStubs([.get("/a").text("stub")]) { _ in
            let (session, calls) = (door.session(), Completions())
            DispatchQueue.global().async {
                session.dataTask(with: server.url("/a"), completionHandler: calls.add).resume()
            }
            #expect(await calls.wait() == ["stub"])
        }
    }

    @Test(arguments: ClientDoor.allCases)
    func aRequestAfterItsScopeFails(door: ClientDoor) async throws {
        let session = try await withStubs(Stubs(unmatched: .network), line: 7) { _ in
            await Task { door.session() }.value
        }
        server.closeToStrays()
        let failures = try await CaughtFailures.of {
            #expect(await session.fetch(server.origin + "/late") == "resourceUnavailable")
        }
        #expect(failures.map { $0.message.contains("its scope (ScopeTests.swift:7) has ended.") } == [true])
        #expect(server.requests.isEmpty)
    }

    @Test func aSwallowedMissFailsTheTestAtTheScopesLine() async throws {
        let line = #line + 2
        try await withKnownIssue {
            try await withStubs([.get("/posts")]) { _ in _ = try? await HTTPClient().get(server.url("/post")) }
        } matching: { issue in
            issue.sourceLocation?.line == line && issue.sourceLocation?.fileName == "ScopeTests.swift"
                && issue.comments.first?.rawValue.hasPrefix(
                    "No stub matches GET \(server.origin)/post\nNearest: GET /posts") == true
        }
        #expect(server.requests.isEmpty)
    }

    @Test func aFailedVerificationIsOneIssueAtItsLine() async throws {
        let (line, count) = (#line + 2, Locked(0))
        try await withKnownIssue {
            try await withStubs { network in try await Task { try network.verify(.get("/a")) }.value }
        } matching: { issue in
            count.withLock { $0 += 1 }
            return issue.sourceLocation?.line == line
        }
        #expect(count.value == 1)
    }

    @Test func thereIsNoCurrentNetworkOutsideAScope() {
        #expect(
            thrown { try StubNetwork.current }
                == "No scope is open here. Give the test the .stubs trait, or call withStubs.")
    }
}
