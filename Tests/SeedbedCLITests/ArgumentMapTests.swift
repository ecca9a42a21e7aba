import SeedbedTesting
import TestSupport

struct ArgumentMapTests {
    /// Maestro passes a Boolean under its bare name, and a string under its name with a dash.
    @Test func theMapSeedsAnAppAsMaestroPassesIt() async throws {
        let space = try Workspace()
        let output = try await space.command("env", space.file, "--format", "map").run().output
        let map = try #require(JSON(parsing: Data(output.utf8))?.members)
        #expect(map.map(\.key) == ["UI-TESTING", "SEEDBED_STUBS"])
        let arguments = map.flatMap { [($0.value.string == nil ? "" : "-") + $0.key, $0.value.scalarText ?? ""] }
        let result = try await Launcher.command([space.probe] + arguments).run(input: space.server.origin + "/a")
        #expect(result.output == Workspace.answer)
    }
}
