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
            let known = door == .concrete ? scenario.concreteOnLinux : nil
            let seen = try await withStubs(scenario.stubs(other: other.origin)) { network in
                if known != nil { network.allowMisses() }
                return await play(door)
            }
            #expect(seen == known ?? scenario.expected, "\(door)")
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
        let seen = try await withStubs(scenario.stubs(other: "http://127.0.0.1:\(other.port)")) { network in
            if scenario.concreteOnLinux != nil { network.allowMisses() }
            return await scenario.play(at: "http://127.0.0.1:\(own.port)") { keep(URLSession(configuration: $0)) }
        }
        #expect(seen == scenario.concreteOnLinux ?? scenario.expected)
    }
}
