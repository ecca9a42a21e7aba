import SeedbedTesting
import TestSupport

/// What becomes of a launched app's request that no stub matches.
@Suite(.serialized)
struct LaunchPolicyTests {
    let real: RealServer

    init() throws { real = try RealServer() }

    @Test(arguments: [false, true]) func aMissFailsItsRequestAndTheTest(isLive: Bool) async throws {
        let (launcher, line) = (Launcher.probe(stubs: [.get("/a")]), "DELETE \(real.origin)/b")
        let failures = try await CaughtFailures.of {
            guard isLive else {
                _ = try await launcher.run(input: line, line: 7)
                return
            }
            try await launcher.live(line: 7) { app, _ in
                try await app.type(line)
                try await app.finish()
            }
        }
        #expect(real.requests.isEmpty)
        #expect(failures.map { "\($0.site): \($0.isWarning)" } == ["LaunchPolicyTests.swift:7: false"])
        #expect(failures.first?.message.hasPrefix("No stub matches \(line)\nNearest: GET /a") == true)
    }

    @Test(arguments: [false, true], [Stubs.Unmatched.fail, .network])
    func theUsersOwnVariableWins(isLive: Bool, policy: Stubs.Unmatched) async throws {
        let launcher = Launcher.probe(
            stubs: Stubs(unmatched: policy == .fail ? .network : .fail), environment: ["SEEDBED_UNMATCHED": policy.name]
        )
        let failures = try await CaughtFailures.of {
            guard isLive else {
                _ = try await launcher.run(input: real.origin + "/b")
                return
            }
            try await launcher.live { app, _ in
                try await app.type(real.origin + "/b")
                #expect(try await !app.finish().errorOutput.contains("ignored"))
            }
        }
        #expect(real.requests.count == (policy == .network ? 1 : 0))
        #expect(failures.count == (policy == .fail ? 1 : 0))
    }

    @Test func theUsersOwnStubFileMayAskForTheNetwork() async throws {
        let launcher = Launcher.probe(environment: ["SEEDBED_STUBS": #"{"unmatched": "network", "stubs": []}"#])
        #expect(try await launcher.run(input: real.origin + "/b").output == "200 real\n")
    }

    @MainActor @Test func seedingReplacesItsOwnPolicyButNotTheUsers() throws {
        let app = StandInApplication()
        for policy in [nil, Stubs.Unmatched.network, nil] {
            try app.seed(Stubs(unmatched: policy))
            #expect(app.launchEnvironment["SEEDBED_UNMATCHED"] == policy?.name ?? "fail")
        }
        app.launchEnvironment = ["SEEDBED_UNMATCHED": "fail", "SEEDBED_LOGG": "1"]
        for policy in [nil, Stubs.Unmatched.network, .network] {
            try app.seed(Stubs(unmatched: policy))
            #expect(app.launchEnvironment == ["SEEDBED_UNMATCHED": "fail", "SEEDBED_LOGG": "1"])
        }
    }

    @MainActor @Test func aLiveTestTakesNoPolicyFromEarlierSeeds() async throws {
        let app = StandInApplication()
        try app.seed(Stubs(unmatched: .network))
        try await app.live { network in
            network.allowMisses()
            let result = try await app.launcher.run(input: real.origin + "/a")
            #expect(result.output.hasPrefix("error -1008"))
            app.launchEnvironment["SEEDBED_UNMATCHED"] = "network"
            #expect(try await app.launcher.run(input: real.origin + "/b").output == "200 real\n")
        }
        #expect(real.requests.map(\.target) == ["/b"])
    }
}
