import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct SkippedMappingTests {
    @Test func itsRequestsFailAlsoAfterAnImport() async throws {
        let space = try Workspace()
        try space.save(
            """
            {"mappings": [
                {"priority": 1, "request": {"url": "/a"}, "response": {"body": "{{#if request.body}}"}},
                {"request": {"url": "/a"}, "response": {"body": "plain"}}]}
            """)
        let (url, output) = (space.server.origin + "/a", space.scratch["imported.json"])
        let imported = try await space.command("import", space.file, "--output", output).run()
        #expect(
            imported.errorOutput.hasSuffix(
                "Wrote 2 stubs to \(output), and skipped 1, whose requests fail with the reason.\n"))
        let cause = "stubs.json, mapping 1 was skipped: the template {{#if request.body}} is not supported"
        for file in [space.file, output] {
            let run = try await space.command("run", file, "--", space.probe).run(input: url)
            #expect(run.output.hasPrefix("error -1008") && run.output.contains(cause))
            #expect(run.status == 1)
            let explained = try await space.command("explain", file, url).run()
            #expect(explained.status == 1 && explained.output.contains(cause))
        }
        #expect(space.server.requests.isEmpty)
    }
}
