import SeedbedTesting
import TestSupport

struct TrafficSamples {
    @Test func aMissOnPurposeIsListed() async throws {
        let real = try RealServer()
        defer { real.stop() }
        let api = real.origin
        let launcher = Launcher(product: "feed", environment: ["FEED_API": api])
        let result = try await launcher.allowMisses().run()
        #expect(result.misses == ["GET \(api)/posts"])
    }

    @Test func aProxyFillsInWhatHasNoStub() async throws {
        let real = try RealServer()
        let staging = real.origin
        let server = try StubServer(Stubs { Stub.post("/orders").status(503) }, proxy: staging)
        defer { server.stop() }
        #expect(await URLSession.shared.fetch("POST \(server.url)/orders") == "503")
        #expect(await URLSession.shared.fetch("\(server.url)/menu") == "200 real")
    }
}
