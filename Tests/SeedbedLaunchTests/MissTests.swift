import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct MissTests {
    @Test(arguments: [Stubs.Unmatched.fail, .network])
    func aResultHasTheMissesThatTheAppSwallowed(policy: Stubs.Unmatched) async throws {
        let real = try RealServer()
        let launcher = Launcher.probe(stubs: Stubs([.get("/a")], unmatched: policy)).allowMisses()
        #expect(try await launcher.run(input: real.origin + "/a").misses == [])
        let result = try await launcher.run(input: "\(real.origin)/b\n\(real.origin)/a\nPUT \(real.origin)/c")
        #expect(result.status == 0)
        #expect(result.misses == ["GET \(real.origin)/b", "PUT \(real.origin)/c"])
    }

    @Test func anAppThatNeverReadsItsStubsFailsTheTest() async throws {
        let app = Launcher(path: "/bin/sh", stubs: [.get("/a")], arguments: ["-c", "true"]).patient
        #expect(try await CaughtFailures.of { try await app.run() }.map(\.message) == [StubNetwork.Peer.neverAttached])
        #expect(try await CaughtFailures.of { try await app.allowMisses().run() }.isEmpty)
    }

    @Test func soDoesOneThatOutlivesTheBody() async throws {
        var app = Launcher(path: "/bin/sh", stubs: [.get("/a")], arguments: ["-c", "read line"])
        app.timeout = .milliseconds(1)
        let failures = try await CaughtFailures.of { try await app.drive { _ in } }
        #expect(failures.map(\.message) == [StubNetwork.Peer.neverAttached])
    }

    @Test func aShortBodyLeavesTheAppTimeToReadItsStubs() async throws {
        #expect(try await CaughtFailures.of { try await Launcher.probe(stubs: [.get("/a")]).drive { _ in } }.isEmpty)
    }

    @Test func aLiveAppsResultHasItsMissesToo() async throws {
        let real = try RealServer()
        try await Launcher.probe().allowMisses().live { app, _ in
            try await app.type(real.origin + "/b")
            #expect(try await app.finish().misses == ["GET \(real.origin)/b"])
        }
    }
}
