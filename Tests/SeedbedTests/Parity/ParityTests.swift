import SeedbedTesting
import TestSupport

/// Plays each scenario against a real server through a real session, and against stubs through both doors and an
/// intercepted session.
@Suite(.serialized)
struct ParityTests {
    static let scenarios =
        Scenario.responses + Scenario.requests + Scenario.redirects + Scenario.cookies + Scenario.caches
        + Scenario.faults

    @Test func thereAreEnough() { #expect(Self.scenarios.count >= 40) }

    @Test(arguments: scenarios)
    func theCallerSeesTheSame(scenario: Scenario) async throws {
        let other = try scenario.server(other: "")
        let server = try scenario.server(other: other.origin)
        func play(_ door: ClientDoor) async -> String { await scenario.play(at: server.origin) { door.session($0) } }
        for door in ClientDoor.allCases {
            try await expect(scenario, isConcrete: door == .concrete, other: other.origin) { await play(door) }
        }
        #expect(server.requests.isEmpty)
        #expect(other.requests.isEmpty)
        // Outside a scope, the direct door hands each call to the real session.
        let real = await play(.direct)
        #expect(scenario.real.contains(real))
    }

    /// Such a session goes past the stubs to a server of this process, so its origins are ports that nobody listens on.
    @Test(arguments: scenarios)
    func theCallerSeesTheSameThroughAnInterceptedSession(scenario: Scenario) async throws {
        let (own, other) = (try RawSocket.bound(listening: false), try RawSocket.bound(listening: false))
        defer { withExtendedLifetime((own, other)) {} }
        try await expect(scenario, isConcrete: true, other: "http://127.0.0.1:\(other.port)") {
            await scenario.play(at: "http://127.0.0.1:\(own.port)") { keep(URLSession(configuration: $0)) }
        }
    }

    /// Where a concrete session on Linux cannot give the answer, Seedbed may also fail the test.
    private func expect(_ scenario: Scenario, isConcrete: Bool, other: String, play: () async -> String) async throws {
        let known = isConcrete ? scenario.concreteOnLinux : nil
        let failures = try await CaughtFailures.of {
            let seen = try await withStubs(scenario.stubs(other: other)) { _ in await play() }
            #expect(seen == known ?? scenario.expected, isConcrete ? "a concrete session" : "Config.urlSession")
        }
        #expect(failures.isEmpty || known != nil)
    }
}
