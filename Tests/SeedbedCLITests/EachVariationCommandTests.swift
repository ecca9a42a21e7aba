import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct EachVariationCommandTests {
    let space: Workspace
    let file: String

    init() throws {
        space = try Workspace()
        let stubs = #"{"request": "/a", "response": {"json": {"posts": [{"kind": "photo"}]}}}"#
        file = try space.scratch.write(
            "each.json", #"{"stubs": [\#(stubs), {"request": "/b", "response": {"text": "hi"}}]}"#)
    }

    /// Runs a script in which `$out` is what the probe answers for /a and /b.
    private func run(_ options: [String], _ script: String, name: String = "") async throws -> AppResult {
        try await Launcher.command(
            [space.seedctl, "run", file] + options + ["--", "sh", "-c", #"out=$("$0" "$1"); "# + script, space.probe],
            environment: ["SEEDBED_REPORTS": space.scratch["pages"], "SEEDBED_FAILURE": name]
        ).run(input: "\(space.server.origin)/a\n\(space.server.origin)/b\n")
    }

    private var each: [String] { ["--each-variation", "--timeout", "300"] }

    @Test func eachFindingIsALine() async throws {
        let result = try await run(each, #"case $out in *photo*hi) [ -z "$SEEDBED_FAILURE" ];; *'[]'*) exit 3; esac"#)
        #expect(
            result.output == #"empty GET /a $.posts = []: exited with 3. SEEDBED_FAILURE="empty GET /a $.posts""# + "\n"
        )
        #expect(result.status == 1)
        #expect(result.errorOutput.contains("add --except '$.posts'.\n"))
        #expect(result.errorOutput.contains("GET /a  -        FAILED  ok\nGET /b  ok       -       -\nLeft out:\n"))
        #expect(result.errorOutput.hasSuffix("seedctl: 1 finding in 3 runs.\n"))
    }

    @Test func aCrashsCauseIsInItsFinding() async throws {
        let script =
            "case $out in *'[]'*) echo 'App.swift:3: Fatal error: Index out of range' >&2; seq 100 >&2; exit 4; esac"
        let result = try await run(each + ["--variations", "empty"], script)
        #expect(result.output.contains("exited with 4 (App.swift:3: Fatal error: Index out of range)."))
        #expect(result.errorOutput.contains("  | 19\n  … 61 more lines\n  | 81\n"))
    }

    @Test func kindsAndPathsCanBeChosen() async throws {
        let result = try await run(each + ["--variations", "Empty, word", "--except", "$.posts"], "")
        #expect(result.status == 0 && result.errorOutput.hasSuffix("seedctl: 0 findings in 1 run.\n"))
    }

    @Test func theVariableMakesJustOneRun() async throws {
        let result = try await run([], #"echo "$out""#, name: "empty GET /a $.posts")
        #expect(result.output == "200 {\"posts\":[]}\n200 hi\n" && result.status == 0)
    }

    @Test func aRequestWithNoStubAfterAChangeIsNoFinding() async throws {
        let script = #"case $out in *'[]'*) echo \#(space.server.origin)/c | "$0" "$1"; exit 1; esac"#
        let result = try await run(each + ["--variations", "empty"], script)
        #expect(result.status == 0 && result.errorOutput.contains("GET /a  no stub\nNot judged:\n"))
        #expect(space.server.requests.isEmpty)
    }

    @Test(arguments: [
        (["--each-variation", "--variations", "nil"], "\"nil\" is not a variation; choose from trickle, empty"),
        (["--each-failure", "--variations", "empty"], "--variations needs --each-variation."),
        (["--each-variation", "--lasting"], "--lasting needs --each-failure."),
        (["--each-variation", "--each-failure"], "give --each-failure or --each-variation"),
    ])
    func misuseGivesStatus2(options: [String], message: String) async throws {
        let result = try await run(options, "")
        #expect(result.status == 2 && result.errorOutput.hasPrefix("seedctl: error: " + message))
    }
}
