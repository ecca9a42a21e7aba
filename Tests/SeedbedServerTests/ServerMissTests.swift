import SeedbedTesting
import TestSupport

/// How a test learns of a request that its server did not answer from a stub.
@Suite(.serialized)
struct ServerMissTests {
    @Test(arguments: [false, true]) func aMissFailsTheTestOnceAtStop(allowsMisses: Bool) async throws {
        let failures = try await CaughtFailures.of {
            let server = try StubServer([.get("/a")], line: 7)
            #expect(try await server.ask("GET /b").status == 404)
            if allowsMisses { server.network.allowMisses() }
            server.stop()
            server.stop()
        }
        #expect(failures.map(\.site.description) == (allowsMisses ? [] : ["ServerMissTests.swift:7"]))
    }

    @Test func aServerThatOutlivesItsScopeReportsWhenThatEnds() async throws {
        var server: StubServer?
        let failures = try await CaughtFailures.of {
            try await withStubs {
                server = try StubServer([.get("/a")])
                _ = try await server?.ask("GET /b")
            }
        }
        #expect(failures.map { $0.message.hasPrefix("No stub matches GET") } == [true])
        #expect(try await server?.ask("GET /a").status == 200)
        server?.stop()
    }

    #if compiler(>=6.2) && (os(macOS) || os(Linux))
    @Test func aServerThatIsNeverStoppedFailsTheProcessForAMiss() async {
        await #expect(processExitsWith: .failure) { try await Self.abandonServer(after: "GET /b") }
        await #expect(processExitsWith: .success) { try await Self.abandonServer(after: "GET /a") }
    }

    private static func abandonServer(after request: String) async throws {
        let server = try StubServer([.get("/a")])
        _ = Unmanaged.passRetained(server)
        _ = try await server.ask(request)
    }
    #endif

    @Test(arguments: ["https://other.test", "null", "http://localhost.other.test"])
    func aForeignPageReachesNoStubAndNoProxy(origin: String) async throws {
        let real = try RealServer()
        let failures = try await CaughtFailures.of {
            let server = try StubServer([.post("/a").setting("paid")], proxy: real.origin)
            defer { server.stop() }
            for line in ["POST /a", "POST /b", "GET /b"] {
                let response = try await server.ask(line, "Origin: \(origin)")
                #expect(response.status == 403)
                #expect(response.body.contains("--allow-origin"))
            }
            #expect(server.network.journal.isEmpty && server.network.states.isEmpty)
        }
        #expect(real.requests.isEmpty)
        #expect(failures.map { !$0.isWarning && $0.message.contains("\"\(origin)\"") } == [true, true, true])
    }
}
