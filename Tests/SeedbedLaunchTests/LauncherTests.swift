import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct LauncherTests {
    @Test func givesTheStatusAndBothStreams() async throws {
        let result = try await Launcher.shell("cat; echo \"$0\" >&2; exit 3").run(input: "in")
        #expect(result.status == 3)
        #expect(result.output == "in")
        #expect(result.errorOutput == "UI-TESTING\n")
        #expect(try await Launcher.shell("kill -9 $$").run().status == 137)
    }

    @Test func largeStreamsDoNotBlock() async throws {
        let result = try await Launcher.shell("head -c 1000000 /dev/zero >&2; cat").run(
            input: String(repeating: "x", count: 1_000_000))
        #expect(result.output.utf8.count == 1_000_000)
        #expect(result.errorOutput.utf8.count == 1_000_000)
    }

    @Test func inputThatIsNeverReadIsHarmless() async throws {
        #expect(
            try await Launcher.shell("exec 0<&-; echo done").run(input: String(repeating: "x", count: 1_000_000)).output
                == "done\n")
    }

    @Test func theAppGetsSignals() async throws {
        try await Launcher.shell("echo up; exec sleep 600").drive { app in
            try await app.waitForOutput("up")
            app.send(signal: SIGTERM)
            #expect(try await app.finish().status == 128 + SIGTERM)
        }
    }

    @Test func eachWaitStartsAfterTheLastAndATimeoutShowsTheOutput() async throws {
        let failures = try await CaughtFailures.of {
            try await Launcher.shell("printf 'oh\\033' >&2; echo one; cat").drive { app in
                try await app.waitForErrorOutput("oh")
                try await app.waitForOutput("one\n")
                try await app.waitForOutput("one", timeout: .milliseconds(10), line: 9)
            }
        }
        #expect(
            failures.map(\.message) == [
                "Waited 0.01 s for the output \"one\" in vain.\nOutput:\n  one\nError output:\n  oh\\u{1B}"
            ])
        #expect(failures.first?.site.description == "LauncherTests.swift:9")
    }

    @Test func aWaitEndsWithTheApp() async throws {
        let failures = try await CaughtFailures.of {
            try await Launcher.shell("exit 4").drive { try await $0.waitForOutput("x") }
        }
        #expect(
            failures.map(\.message) == [
                "Waited for the output \"x\", but sh ended with status 4.\nOutput: none\nError output: none"
            ])
    }

    enum Ending: CaseIterable {
        case returning, throwing, timingOut, cancelled, exiting
    }

    @Test(arguments: Ending.allCases)
    func noDescendantIsLeft(ending: Ending) async throws {
        // With job control on, the second grandchild has a process group of its own.
        let script =
            "sleep 600 & echo $$ $!; "
            + (ending == .exiting ? "echo .; read x" : "bash -c 'set -m; sleep 600 & echo $!; echo .; wait'")
        let identifiers = Locked<[Int32]>([])
        _ = await Task {
            try await CaughtFailures.of {
                try await Launcher.shell(script).drive { app in
                    try await app.waitForOutput(".")
                    identifiers.exchange(app.output.split(whereSeparator: \.isWhitespace).compactMap { Int32($0) })
                    switch ending {
                    case .returning: break
                    case .throwing: throw URLError(.unknown)
                    case .timingOut: try await app.finish(timeout: .milliseconds(1))
                    case .exiting: try await app.finish()
                    case .cancelled:
                        withUnsafeCurrentTask { $0?.cancel() }
                        try await app.waitForOutput("never")
                    }
                }
            }
        }.result
        #expect(identifiers.value.count == (ending == .exiting ? 2 : 3))
        #expect(identifiers.value.filter(isRunning) == [])
    }

    @Test func inheritedSeedsAreDropped() {
        let inherited = [
            "SEEDBED_FILE", "SEEDBED_URL_x", "https://a.test/", "GET /a", "https%3A%2F%2Fa.test", "XCTestBundlePath",
            "SEEDBED_LOG", "PATH",
        ]
        let plan = try? LaunchPlan(
            arguments: [], environment: ["/given": "1"],
            inheriting: Dictionary(uniqueKeysWithValues: inherited.map { ($0, "1") }))
        #expect(plan?.environment.keys.sorted() == ["/given", "PATH", "SEEDBED_LOG"])
    }

    @Test(arguments: [1_000_000, 50_000_000]) func largeSeedsArrive(size: Int) async throws {
        let launcher = Launcher.probe(
            stubs: [.get("/big").data(Data(repeating: 1, count: size))], arguments: ["--digest"])
        let result = try await launcher.run(input: "http://127.0.0.1:9/big")
        #expect(result.output == "200 \(size) bytes, sum \((size + 996) / 997)\n")
    }

    @Test func seedsThatNeedAFileHaveAPrivateFolderThatGoes() async throws {
        var launcher = Launcher.shell(#"ls -ld "${SEEDBED_FILE%/*}" | cut -c1-10; echo "$SEEDBED_FILE""#).allowMisses()
        launcher.stubs = [.get("/big").data(Data(count: 3_000_000))]
        let lines = try await launcher.run().output.pieces("\n")
        #expect(lines[0] == "drwx------")
        #expect(lines[1].hasSuffix("/stubs.json") && !FileManager.default.fileExists(atPath: folder(of: lines[1])))
    }

    @Test(arguments: ["#!/absent\n", "#!/bin/sh\r\n", "echo\n"])
    func aScriptWithoutAnInterpreterSaysSo(text: String) async throws {
        let scratch = try Scratch()
        let script = try scratch.write("script", text)
        chmod(script, 0o700)
        let message = await thrown { try await Launcher(path: script).run() }
        #expect(message.hasSuffix("a script whose first line is #! and an installed interpreter."))
    }

    @Test func whatCannotBeLaunchedSaysWhy() async {
        let message = thrown {
            var plan = try LaunchPlan(arguments: [], environment: [:])
            try plan.seed([.get("/big").data(Data(count: 3_000_000))], temporaryFolder: "/absent")
            return plan.environment
        }
        #expect(
            message
                == "The stubs' bodies have 3000000 bytes, over the limit of \(LaunchSize.systemLimit). A temporary file cannot serve either: /absent: No such file or directory."
        )
        #expect(
            await thrown { try await Launcher.probe(environment: ["A": String(repeating: "x", count: 140_000)]).run() }
                == "A has 140002 bytes, over the limit of 131071 for one.")
        #expect(
            await thrown { try await Launcher.probe(environment: ["/a?x=1": "1"]).run() }.hasSuffix(
                "write each \"=\" as %3D."))
        #expect(await thrown { try await Launcher(product: "fed").run() }.contains(#"Did you mean "feed"?"#))
        #expect(
            await thrown { try await Launcher(path: "/bin").run() }
                == #"Cannot launch "/bin": it is not an executable file."#)
    }
}

@Suite(.serialized)
@MainActor
struct LaunchTargetTests {
    @Test func seedingAgainReplacesOnlyTheSeeds() async throws {
        let app = StandInApplication()
        app.launchArguments = ["-Own", "1", "-SEEDBED_STUBS", "old"]
        app.launchEnvironment = ["OWN": "1", "https://old.test/": "500"]
        try app.seed([.get("/old").data(Data(count: 110_000))])
        try app.seed(Stubs([.get("/new").text("new")], unmatched: .fail))
        #expect(app.launchArguments.drop { $0 != "-Own" } == ["-Own", "1", "UI-TESTING"])
        #expect(
            app.launchEnvironment.keys.sorted() == [
                "OWN", "SEEDBED_UNMATCHED", Setting.seededPolicy, "SEEDBED_URL_GET_20_2Fnew",
            ])
        #expect(try await app.launcher.run(input: "http://127.0.0.1:9/new").output == "200 new\n")
    }

    @Test func seedsPastTheLimitOfIOSChangeNothing() {
        let app = StandInApplication()
        let message = thrown { try app.seed([.get("/big").data(Data(count: 200_000))]) }
        #expect(
            message.hasSuffix("bytes, over the limit of 262144. Serve the stubs with live, which has no such limit."))
        #expect(app.launchArguments.isEmpty)
        #expect(app.launchEnvironment.isEmpty)
    }

    @Test func aLiveNetworkServesEveryLaunchAndNoneAfterIt() async throws {
        let (app, server) = (StandInApplication(), try RealServer())
        try await app.live([.get("/a").text("1").then(.text("2"))]) { network in
            for answer in ["200 1\n", "200 2\n"] {
                #expect(try await app.launcher.run(input: server.origin + "/a").output == answer)
            }
            try network.verify(.get("/a"), count: 2)
        }
        // The port is free by now, so a socket of this test stands in for it.
        let (socket, port) = try RawSocket.bound(listening: false)
        app.launchEnvironment["SEEDBED_LIVE"] =
            try "\(port):" + #require(app.launchEnvironment["SEEDBED_LIVE"]?.cut(at: ":").after)
        #expect(
            try await app.launcher.run(input: server.origin + "/a").output.contains(
                "the test process does not answer at 127.0.0.1:\(port)"))
        #expect(server.requests.isEmpty)
        withExtendedLifetime(socket) {}
    }
}
