import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct EachFailureCommandTests {
    let space: Workspace

    init() throws { space = try Workspace() }

    /// Runs a script in which `$out` is what the probe answers to the input.
    private func run(_ options: [String], _ script: String, input: String = "/a", failure: String = "") async throws
        -> AppResult
    {
        let program = ["sh", "-c", #"out=$("$0" "$1"); echo "$out"; "# + script, space.probe]
        return try await Launcher.command(
            [space.seedctl, "run", space.file] + options + ["--"] + program,
            environment: ["SEEDBED_REPORTS": space.scratch["pages"], "SEEDBED_FAILURE": failure]
                .merging(Workspace.open) { $1 }
        ).run(input: input.pieces(" ").map { space.server.origin + $0 + "\n" }.joined())
    }

    private var each: [String] { ["--each-failure", "--timeout", "300"] }

    @Test func eachFindingIsALineAndTheRestGoesToStandardError() async throws {
        let result = try await run(each, #"case $out in 500*|*DOCTYPE*) exit 3; esac"#, input: "/a /a /b")
        #expect(
            result.output == """
                500 GET /a: exited with 3. SEEDBED_FAILURE="500 GET /a"
                garbage GET /a: exited with 3. SEEDBED_FAILURE="garbage GET /a"
                garbage GET /b: exited with 3. SEEDBED_FAILURE="garbage GET /b"

                """)
        #expect(result.status == 1)
        #expect(result.errorOutput.contains("seedctl: 14 of 14: cancelled GET /b\n"))
        #expect(
            result.errorOutput.hasSuffix(
                """
                        offline  timeout  500     401  cut  garbage  cancelled
                GET /a  ok       ok       FAILED  ok   ok   FAILED   ok
                GET /b  ok       ok       ok      ok   ok   FAILED   ok
                seedctl: 3 findings in 14 runs.

                """))
        #expect(space.scratch.files.count { $0.hasPrefix("pages/") } == 3)
    }

    @Test func failuresAndRoutesCanBeChosen() async throws {
        let result = try await run(each + ["--failures", "401, CUT", "--except", "GET /b"], "", input: "/a /b")
        #expect(result.status == 0 && result.output == "")
        let table = "GET /a  ok   ok\nLeft out:\n  GET /b: it is among the exceptions\n"
        #expect(result.errorOutput.hasSuffix(table + "seedctl: 0 findings in 2 runs.\n"))
    }

    @Test func theVariableMakesJustOneRun() async throws {
        let log = space.scratch["log"]
        let result = try await run(each, "echo \"$out\" >> '\(log)'; exit 1", failure: "401 GET /a")
        #expect(result.output.hasPrefix("401 GET /a: exited with 1."))
        #expect(try space.scratch.read("log") == "401\n")
        let plain = try await run([], "", failure: "401 GET /a")
        #expect(plain.output == "401\n" && plain.errorOutput == "")
    }

    @Test func theFirstRunMustPass() async throws {
        let result = try await run(each, "exit 7")
        #expect(result.status == 7 && result.output == "")
        #expect(result.errorOutput.hasSuffix("it exited with 7. Nothing more was tried.\n"))
    }

    @Test func aHangIsAFinding() async throws {
        let hang = try await run(["--each-failure", "--timeout", "0.2"], "sleep 600", failure: "cut GET /a")
        #expect(hang.output.hasPrefix("cut GET /a: did not end within 0.2 s"))
    }

    @Test(arguments: [false, true]) func aMistypedVariableFailsTheCommand(isForEach: Bool) async throws {
        let result = try await run(isForEach ? each : [], "", failure: "cut GET /other")
        #expect(result.status == 1)
        #expect((result.output + result.errorOutput).contains("so nothing failed. The app asked for GET /a.\n"))
    }

    @Test func aRequestThatNeverFailedIsAFinding() async throws {
        let once = "[ -n \"$SEEDBED_FAILURE\" ] || echo '\(space.server.origin)/b' | \"$0\" \"$1\""
        let result = try await run(each + ["--failures", "500"], once)
        #expect(result.status == 1 && result.output.hasPrefix("GET /b never failed, as the app asked for it only"))
        #expect(result.errorOutput.hasSuffix("GET /b  not met\nseedctl: 1 finding in 2 runs.\n"))
    }

    @Test func aLackingStubIsNamed() async throws {
        let refresh = "echo '\(space.server.origin)/token' | \"$0\" \"$1\""
        let result = try await run(each + ["--failures", "401"], "if [ \"$out\" = 401 ]; then \(refresh); exit 1; fi")
        #expect(result.output.contains("; a stub is lacking for GET \(space.server.origin)/token, which"))
        #expect(result.errorOutput.contains("GET /a  no stub\n"))
    }

    @Test(arguments: [
        (["--each-failure", "--failures", "404"], "\"404\" is not a failure; choose from offline, timeout, 500"),
        (["--failures", "500"], "--failures needs --each-failure."),
        (["--each-failure", "--watch"], "--watch is for one"),
        (["--each-failure", "--timeout", "nan"], "--timeout takes a number"),
    ])
    func misuseGivesStatus2(options: [String], message: String) async throws {
        let result = try await Launcher.command([space.seedctl, "run", space.file] + options + ["--", "true"]).run()
        #expect(result.status == 2 && result.errorOutput.hasPrefix("seedctl: error: " + message))
    }
}
