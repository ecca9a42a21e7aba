import SeedbedTesting
import TestSupport

/// Plays each scenario against a real server through a real session, and against stubs through both doors.
struct ParityTests {
    static let scenarios =
        Scenario.responses + Scenario.requests + Scenario.redirects + Scenario.cookies + Scenario.faults

    @Test func thereAreEnough() { #expect(Self.scenarios.count >= 40) }

    @Test(arguments: scenarios)
    func theCallerSeesTheSame(scenario: Scenario) async throws {
        let other = try scenario.server(other: "")
        let server = try scenario.server(other: other.origin)
        func play(_ door: ClientDoor) async -> String {
            let configuration = URLSessionConfiguration.ephemeral
            scenario.configure(configuration)
            do {
                return try await scenario.act(
                    Scenario.Client(session: door.session(configuration), origin: server.origin))
            } catch {
                return (error as? URLError).map { ErrorNames.name(of: $0.errorCode) } ?? "\(error)"
            }
        }
        try await withStubs(scenario.stubs(other: other.origin)) { network in
            if scenario.concreteOnLinux != nil { network.allowMisses() }
            let (direct, concrete) = (await play(.direct), await play(.concrete))
            #expect(direct == scenario.expected)
            #expect(concrete == scenario.concreteOnLinux ?? scenario.expected)
        }
        #expect(server.requests.isEmpty && other.requests.isEmpty)
        // Outside a scope, the direct door hands each call to the real session.
        let real = await play(.direct)
        #expect(real == scenario.realOnLinux ?? scenario.expected)
    }
}
