import SeedbedTesting
import TestSupport

/// What `run` and `env` do about requests that no stub matches.
@Suite(.serialized)
struct RunPolicyTests {
    let space: Workspace

    init() throws { space = try Workspace() }

    private func run(_ options: [String], environment: [String: String] = [:]) async throws -> AppResult {
        let words = [space.seedctl, "run", space.file] + options + ["--", space.probe]
        return try await Launcher.command(words, environment: environment).run(input: "POST \(space.server.origin)/b")
    }

    @Test(arguments: [([], 1), (["--allow-misses"], 0), (["--allow-misses", "--strict"], 0), (["--each-failure"], 1)])
    func aMissFailsTheRunAndSendsNothing(options: [String], status: Int) async throws {
        let result = try await run(options, environment: ["SEEDBED_REPORTS": space.scratch["pages"]])
        #expect(Int(result.status) == status)
        #expect(result.errorOutput.contains("1 request had no stub:\nNo stub matches POST") == (status == 1))
        #expect(space.server.requests.isEmpty)
    }

    @Test(arguments: [([], 0), (["--strict"], 1), (["--strict", "--allow-misses"], 1)])
    func onlyStrictFailsOnTheNetworkThatWasAskedFor(options: [String], status: Int) async throws {
        let result = try await run(options, environment: ["SEEDBED_UNMATCHED": "network"])
        #expect(result.output == "200 real\n")
        #expect(Int(result.status) == status)
    }

    @Test(arguments: [[], ["--allow-misses"], ["--each-failure"]])
    func anAppThatNeverAttachedFailsTheRun(options: [String]) async throws {
        let words = [space.seedctl, "run", space.file] + options + ["--", "true"]
        let result = try await Launcher.command(words, environment: ["SEEDBED_REPORTS": space.scratch["pages"]]).run()
        #expect(result.status == 1)
        #expect(result.errorOutput.contains("The app never attached"))
    }

    @Test func aBreachFailsTheRun() async throws {
        try space.save(#"{"stubs": [{"request": "POST /b", "response": {"status": 418}}]}"#)
        let spec = try space.scratch.write(
            "spec.json",
            #"{"openapi": "3.0.0", "paths": {"/b": {"post": {"responses": {"200": {"description": "ok"}}}}}}"#)
        let result = try await run(["--openapi", spec])
        #expect(result.output == "418\n")
        #expect(result.status == 1)
    }

    @Test(arguments: [[], ["--each-failure"]]) func aMisspelledSettingLaunchesNothing(options: [String]) async throws {
        let result = try await run(options, environment: ["SEEDBED_UNMATCHD": "fail"])
        #expect(result.status == 1 && result.output == "")
        #expect(result.errorOutput.hasSuffix("did you mean SEEDBED_UNMATCHED?\n"))
    }

    @Test(arguments: [("shell", "SEEDBED_UNMATCHED"), ("simctl", "SIMCTL_CHILD_SEEDBED_UNMATCHED")])
    func envReplacesItsOwnPolicyButNotTheUsers(format: String, name: String) async throws {
        let open = try space.scratch.write("open.json", #"{"unmatched": "network", "stubs": []}"#)
        let script = """
            seed() { eval "$('\(space.seedctl)' env "$1" --format \(format))"; echo "$\(name)"; }
            seed '\(space.file)'; seed '\(open)'; seed '\(space.file)'
            export \(name)=network
            seed '\(space.file)'; seed '\(open)'; seed '\(space.file)'
            """
        #expect(try await Launcher.shell(script).run().output == "fail\nnetwork\nfail\nnetwork\nnetwork\nnetwork\n")
    }
}
