import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct RecordingOnceTests {
    private struct Broken: Error {}

    let scratch: Scratch
    let server: RealServer
    private let version = Locked("one")

    init() throws {
        scratch = try Scratch()
        server = try RealServer { [version] request, socket in
            if request.target == "/login" { return socket.respond(json: #"{"token":"Wd5nK8qT3vZcL2pY"}"#) }
            let isRefused = request.headers["authorization"].map { $0 != "Bearer Wd5nK8qT3vZcL2pY" } ?? false
            socket.respond("\(request.target) \(version.value)", status: isRefused ? 401 : 200)
        }
    }

    private func recording(_ mode: String?, name: String = "flow.json") -> Stubs {
        let site = CallSite(#filePath, #line)
        return Stubs(TestRecording(scratch[name], redaction: Redaction(), ignored: [], site: site) { mode })
    }

    /// What the routes got, and the first words of each failure.
    @discardableResult
    private func run(_ stubs: Stubs, _ routes: String...) async throws -> [String] {
        var answers: [String] = []
        let failures = try await CaughtFailures.of {
            try await withStubs(stubs) {
                for route in routes { answers.append(await Config.urlSession.fetch(server.origin + route)) }
            }
        }
        return answers + failures.map { $0.message.pieces(" ").prefix(3).joined(separator: " ") }
    }

    private func signIn(then route: String) async -> String {
        let token = await Config.urlSession.fetch("POST \(server.origin)/login").pieces("\"")[3]
        return await Config.urlSession.fetch(server.origin + route, headers: ["Authorization": "Bearer " + token])
    }

    @Test(arguments: ["missing", "new", " ALL\n"]) func withNoFileItRecordsAndFailsAndThenReplays(mode: String)
        async throws
    {
        let name = "a/b/flow.json"
        #expect(try await run(recording(mode, name: name), "/a") == ["200 /a one", "Recorded 1 request"])
        version.exchange("two")
        #expect(try await run(recording(nil, name: name), "/a") == ["200 /a one"])
        #expect(server.requests.count == 1)
    }

    @Test(arguments: [
        (
            "missing", ["200 /a one", "resourceUnavailable", "No stub matches"],
            ["200 /a one", "resourceUnavailable", "200 /c one"]
        ),
        ("new", ["200 /a one", "200 /b two", "Recorded 1 request"], ["200 /a one", "200 /b two", "200 /c one"]),
        (
            "all", ["200 /a two", "200 /b two", "Recorded 2 requests"],
            ["200 /a two", "200 /b two", "resourceUnavailable"]
        ),
    ])
    func withAFileEachModeDoesItsPart(mode: String, second: [String], replay: [String]) async throws {
        try await run(recording("missing"), "/a", "/c")
        version.exchange("two")
        #expect(try await run(recording(mode), "/a", "/b") == second)
        #expect(try await Array(run(recording(nil), "/a", "/b", "/c").prefix(3)) == replay)
    }

    @Test(arguments: [(nil, "run the test once with SEEDBED_RECORD=missing."), ("yes", "write missing, new or all")])
    func withoutAKnownModeNothingGoesOut(mode: String?, message: String) async {
        #expect(await thrown { try await run(recording(mode), "/a") }.contains(message))
        #expect(server.requests.isEmpty && scratch.files.isEmpty)
    }

    @Test func aMissNamesTheSwitch() async throws {
        try await run(recording("missing"), "/a")
        let failures = try await CaughtFailures.of {
            try await withStubs(recording(nil)) { _ = await Config.urlSession.fetch(server.origin + "/b") }
        }
        #expect(failures.map { $0.message.contains("SEEDBED_RECORD=new") } == [true])
    }

    @Test(arguments: ["new", "all"]) func aFileThatIsNoRecordingStays(mode: String) async throws {
        let text = #"{"stubs": [{"request": "/b", "response": {"json": {"recorded": true}}}]}"#
        try scratch.write("flow.json", text)
        #expect(await thrown { try await run(recording(mode), "/a") }.contains("is no recording"))
        #expect(try scratch.read("flow.json") == text && server.requests.isEmpty)
    }

    @Test(arguments: [false, true]) func aTestThatFailedWritesNothing(doesThrow: Bool) async {
        await withKnownIssue {
            try await withStubs(recording("missing")) {
                _ = await Config.urlSession.fetch(server.origin + "/a")
                if doesThrow { throw Broken() }
                Issue.record("It went wrong.")
            }
        }
        #expect(server.requests.count == 1 && scratch.files.isEmpty)
    }

    @Test func otherStubsGoFirstAndAreNotRecorded() async throws {
        func stubs(_ mode: String?) -> Stubs {
            Stubs(unmatched: .fail) {
                Stub.route("/{any}").matching(query: "pay").text("stubbed")
                Stub.get("/live").network()
                recording(mode)
            }
        }
        let answers = ["200 stubbed", "200 outer", "200 /live one", "200 /a one"]
        let seen = try await withStubs([.get("/outer").text("outer")]) {
            try await [
                run(stubs("missing"), "/a?pay", "/outer", "/live", "/a"),
                run(stubs(nil), "/a?pay", "/outer", "/live", "/a"),
            ]
        }
        #expect(seen == [answers + ["Recorded 1 request"], answers])
        #expect(server.requests.map(\.target) == ["/live", "/a", "/live"])
        let overridden = Stubs { Stub.get("/**").text("mine") } + recording(nil)
        #expect(try await run(overridden, "/a") == ["200 mine"])
    }

    @Test func aStubbedWriteWithAnotherQueryStaysOffTheServer() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs([.post("/pay")] + recording("missing")) {
                _ = await Config.urlSession.fetch("POST \(server.origin)/pay?retry=1")
            }
        }
        #expect(failures.map { $0.message.hasSuffix("keeps that route off the real server.") } == [true])
        #expect(server.requests.isEmpty)
    }

    @Test func withTheServerDownNoFileIsMade() async throws {
        let closed = try RawSocket.bound(listening: false)
        defer { withExtendedLifetime(closed) {} }
        let failures = try await CaughtFailures.of {
            try await withStubs(recording("missing")) {
                _ = await Config.urlSession.fetch("http://127.0.0.1:\(closed.port)/a")
            }
        }
        #expect(failures.map { !$0.isWarning && $0.message.contains("no request got a whole answer") } == [true])
        #expect(scratch.files.isEmpty)
    }

    @Test func aRecordedRequestIsNoMissAndOutlivesTheJournal() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs(recording("missing")) { network in
                _ = await Config.urlSession.fetch(server.origin + "/a")
                try network.verifyNoMisses()
                network.clearJournal()
            }
        }
        #expect(failures.map { $0.message.contains("Wrote 1 stub to \(scratch["flow.json"])") } == [true])
    }

    @Test(arguments: ["missing", "all"]) func testsThatShareAFileLoseNothing(mode: String) async throws {
        if mode == "all" { try await scratch.record(to: "flow.json") { _ = await $0.fetch(server.origin + "/old") } }
        // A detached task belongs to no test, so each counts as a test of its own.
        func record(_ number: Int) -> Task<[Failure], any Error> {
            Task.detached {
                try await CaughtFailures.of {
                    try await withStubs(recording(mode)) { _ = await signIn(then: "/\(number)") }
                }
            }
        }
        for task in (1...6).map(record) { #expect(try await task.value.count == 1) }
        #expect(try await record(7).value.count == 1)
        server.stop()
        try await withStubs(recording(nil)) {
            for number in 1...7 { #expect(await signIn(then: "/\(number)") == "200 /\(number) one") }
        }
        #expect(try !scratch.read("flow.json").contains("/old") && !scratch.read("flow.json").contains("Wd5nK8"))
    }

    @Test func aPlaceholderThatTheRealServerRefusesIsNotRecorded() async throws {
        _ = try await CaughtFailures.of { try await withStubs(recording("new")) { _ = await signIn(then: "/a") } }
        let before = try scratch.read("flow.json")
        let failures = try await CaughtFailures.of {
            try await withStubs(recording("new")) { _ = await signIn(then: "/b") }
        }
        #expect(failures.map { $0.message.hasSuffix("again with SEEDBED_RECORD=all.") } == [true])
        #expect(try scratch.read("flow.json") == before)
    }

    @Test func aRequestThatWasSignedInNeedsSomeCredential() async throws {
        func me(_ headers: [String: String]) async -> String {
            await Config.urlSession.fetch(server.origin + "/me", headers: headers)
        }
        let headers = ["Authorization": "Bearer Wd5nK8qT3vZcL2pY", "X-Api-Key": "k3y-Of-Ann-2026"]
        _ = try await CaughtFailures.of { try await withStubs(recording("missing")) { _ = await me(headers) } }
        try await withStubs(recording(nil)) { network in
            network.allowMisses()
            #expect(await me(["Authorization": "Basic b3RoZXI=", "X-Api-Key": "other"]) == "200 /me one")
            #expect(await me(["X-Api-Key": "other"]) == "resourceUnavailable")
            #expect(await me(["Authorization": "Basic b3RoZXI="]) == "resourceUnavailable")
        }
    }

    @Test func aLaunchedAppRecordsLiveAndReplaysFromSeeds() async throws {
        let failures = try await CaughtFailures.of {
            try await Launcher.probe(stubs: recording("missing")).run(input: server.origin + "/a")
        }
        #expect(failures.map { $0.message.hasPrefix("Recorded 1 request") } == [true])
        server.stop()
        let (replay, again) = (recording(nil), recording("all"))
        let launcher = try await MainActor.run {
            let app = StandInApplication()
            #expect(thrown { try app.seed(again) }.hasSuffix("Record it in a scope or a live test."))
            try app.seed(replay)
            return app.launcher
        }
        #expect(try await launcher.run(input: server.origin + "/a").output == "200 /a one\n")
    }

    @Test func noFailureLeadsToTheRealServer() async throws {
        try await run(recording("missing"), "/a")
        let failures = try await CaughtFailures.of {
            try await withEachFailure(recording("new"), failures: [.unauthorized]) { _, _ in
                if await Config.urlSession.fetch(server.origin + "/a") == "401" {
                    _ = await Config.urlSession.fetch("POST \(server.origin)/login")
                }
            }
        }
        #expect(failures.first?.message.hasPrefix("No stub matches POST") == true)
        #expect(server.requests.count == 1)
    }
}
