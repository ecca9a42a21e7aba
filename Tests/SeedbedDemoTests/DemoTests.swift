import SeedbedDemo
import SeedbedTesting
import TestSupport

/// `Demo`, in an app of its own beside a server that counts.
@Suite(.serialized)
struct DemoTests {
    private let server: RealServer

    init() throws {
        server = try RealServer { _, socket in socket.respond("real", headers: ["Set-Cookie: real=1; Path=/"]) }
    }

    private func run(_ scenario: String, _ arguments: String..., environment: [String: String] = [:]) async throws
        -> AppResult
    {
        let words = [try Launcher.path(of: "DemoApp"), scenario, server.origin] + arguments
        let result = try await Launcher.command(words, environment: environment).run()
        #expect(result.status == 0, "\(result.errorOutput)")
        #expect(server.requests.allSatisfy { $0.headers["cookie"]?.contains("demo") != true })
        return result
    }

    @Test func earlierSessionsSwitchToADemoAndBack() async throws {
        let result = try await run("switch")
        #expect(
            result.output
                == String(repeating: "real, demo, demo cookie, real, failed, failed, true, real, false\n", count: 2))
        #expect(server.requests.map(\.target) == ["/before", "/passed", "/after", "/before", "/passed", "/after"])
        #expect(server.requests.filter { $0.target == "/passed" }.allSatisfy { $0.headers["cookie"] == nil })
        #expect(server.requests.last?.headers["cookie"] == "real=1")
        #expect(
            result.errorOutput.contains("No stub matches GET \(server.origin)/a?miss\nNearest: GET /** (DemoApp.swift:")
        )
    }

    @Test func aDemoGoesBeforeSeeds() async throws {
        let result = try await run(
            "switch", "UI-TESTING", environment: ["SEEDBED_STUBS": #"{"rules": [{"response": {"text": "seed"}}]}"#])
        #expect(result.output.hasPrefix("seed, demo, demo cookie, real, failed, failed, true, seed, false\n"))
    }

    @Test func requestsThatRaceWithTheSwitchEndOnceInTheirOwnWorld() async throws {
        let lines = try await run("race", "1000").output.trimmed.pieces("\n")
        #expect(lines.count == 1000)
        #expect(lines.filter { $0 != "-" }.sorted() == server.requests.map(\.target).sorted())
        #expect((100...900).contains(server.requests.count))
    }

    @Test func stoppingEndsStreamsAndSockets() async throws {
        let output = try await run("open").output
        #expect(output == "/open ended\n/chunks ended\n/hang ended\n/silent ended\nthe socket ended\n")
        #expect(server.requests.isEmpty)
    }

    @Test func interceptingCoversTheSharedSession() async throws {
        #expect(try await run("shared").output == "real\ndemo\n")
        #expect(server.requests.map(\.target) == ["/before"])
    }

    @Test func aSessionThatCannotSwitchKeepsTheDemoFromStarting() async throws {
        #expect(
            try await run("late").output.hasSuffix(
                "Call Demo.prepare() at launch, before anything uses Config.\nreal\n"))
        #expect(try await run("unprepared").output.hasPrefix("The demo cannot start"))
    }
}
