// Exit tests came with Swift 6.2.
#if compiler(>=6.2) && (os(macOS) || os(Linux))
import SeedbedTesting
import TestSupport

/// Requests whose test cannot be told. They count against every open scope, so each test has a process of its own.
@Suite(.serialized)
struct UnknownTestTests {
    private static func closedServer() throws -> RealServer {
        let server = try RealServer()
        server.closeToStrays()
        return server
    }

    private static func detached(_ route: String, _ kind: AnySession = .shared) async -> String {
        await Task.detached { await kind.make().fetch(route) }.value
    }

    @Test func noSessionGetsOutWhetherAScopeIsOpenOrNot() async {
        await #expect(processExitsWith: .success) {
            let server = try Self.closedServer()
            for kind in AnySession.allCases {
                #expect(await Self.detached(server.origin + "/a", kind) == "resourceUnavailable")
                try await withStubs(Stubs(unmatched: .network)) { _ in
                    #expect(await Self.detached(server.origin + "/a", kind) == "resourceUnavailable")
                }
            }
            #expect(server.requests.isEmpty)
        }
    }

    @Test func aScopeWithAStubForItFails() async {
        await #expect(processExitsWith: .success) {
            let server = try Self.closedServer()
            let failures = try await CaughtFailures.of {
                try await withStubs([.get("/a", line: 3)], line: 7) { network in
                    network.allowMisses()
                    #expect(await Self.detached(server.origin + "/a") == "resourceUnavailable")
                }
            }
            let expected =
                "7: GET \(server.origin)/a failed: the stub GET /a (UnknownTestTests.swift:3) matches it, but the "
                + "request belongs to no scope and may be another test's. It came from a detached task, a dispatch "
                + "queue or the app's start-up, through a session that no test with an open scope has made. Make the "
                + "session inside the test, use Task { } in place of Task.detached or a dispatch queue, or open the "
                + "scope with processWide: true in a .serialized suite."
            #expect(failures.map { "\($0.site.line): \($0.message)" } == [expected])
        }
    }

    @Test func itCountsAgainstChecksThatSomethingWasNotSent() async {
        await #expect(processExitsWith: .success) {
            let server = try Self.closedServer()
            let failures = try await CaughtFailures.of {
                try await withStubs { network in
                    _ = await Self.detached("DELETE \(server.origin)/posts/1")
                    try? network.verifyNever(.delete("/posts/{id}"), line: 1)
                    try? network.verify(.delete("/posts/1"), count: 0, line: 2)
                    try? network.verifyNoMisses(line: 3)
                    _ = try? network.requests(matching: .delete("/posts/1"), line: 4)
                    try network.verifyNever(.delete("/users/1"))
                    try network.verify(.delete("/posts/1"), count: 0...1)
                    network.clearJournal()
                    try network.verifyNoMisses()
                }
            }
            #expect(failures.map(\.site.line) == [1, 2, 3, 4])
            #expect(failures.allSatisfy { $0.message.contains("DELETE \(server.origin)/posts/1") })
        }
    }

    @Test func aProcessWideScopeServesASingletonOfAnEarlierScope() async {
        await #expect(processExitsWith: .success) {
            let server = try Self.closedServer()
            let singleton = try await withStubs { _ in await Task { AnySession.own.make() }.value }
            let answer = try await withStubs([.get("/a").text("stub")], processWide: true) { _ in
                await singleton.fetchFromQueue(server.url("/a"))
            }
            #expect(answer == "stub")
        }
    }

    @Test func theEnvironmentLetsThemOut() async {
        await #expect(processExitsWith: .success) {
            let (listed, other) = (try Self.closedServer(), try Self.closedServer())
            setenv("SEEDBED_REAL_HOSTS", "localhost:\(listed.port)", 1)
            #expect(await Self.detached(listed.origin + "/a") == "200 real")
            #expect(await Self.detached(other.origin + "/a") == "resourceUnavailable")
            setenv("SEEDBED_UNMATCHED", "network", 1)
            #expect(await Self.detached(other.origin + "/a") == "200 real")
        }
    }

    @Test func closuresThatCallEachOtherUnseenAreStopped() async {
        await #expect(processExitsWith: .success) {
            let url = "http://127.0.0.1:9/loop"
            let session = URLSession.shared
            let loop = Stub.get("/loop").respond { _ in .text(await Task.detached { await session.fetch(url) }.value) }
            let failures = try await CaughtFailures.of {
                try await withStubs([loop], processWide: true) { _ in _ = await session.fetch(url) }
            }
            #expect(failures.map { $0.message.contains("1000 of its closures are waiting") } == [true])
        }
    }
}
#endif
