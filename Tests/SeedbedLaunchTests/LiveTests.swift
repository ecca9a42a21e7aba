import SeedbedTesting
import TestSupport

extension RunningApp {
    /// Sends the probe one request, and waits for `answer`.
    func ask(_ line: String, _ answer: String, at caller: UInt = #line) async throws {
        try await type(line)
        try await waitForOutput(answer, line: caller)
    }
}

@Suite(.serialized)
struct LiveTests {
    let server: RealServer

    init() throws { server = try RealServer() }

    @Test(arguments: [[], ["--concrete"]])
    func stubsChangeWhileTheAppRuns(arguments: [String]) async throws {
        let url = server.origin + "/a"
        let stubs = Stubs([.get("/a").text("first").then(.text("second"))], unmatched: .network)
        try await Launcher.probe(stubs: stubs, arguments: arguments).live { app, network in
            try await app.ask(url, "200 first\n")
            let handle = try network.stub(.route("/*").text("override"))
            try await app.ask(url, "200 override\n")
            network.remove(handle)
            try await app.ask(url, "200 second\n")
            try network.remove(.get("/a"))
            try await app.ask(url, "200 real\n")
            try network.replace(with: Stubs { Rule.offline })
            try await app.ask(url, "error -1009")
            network.reset()
            try await app.ask(url, "200 first\n")
            try await app.ask(server.origin + "/b", "200 real\n")
            #expect(network.journal.map(\.reachedNetwork) == [false, false, false, true, false, false, true])
            #expect(network.journal.map(\.status) == [200, 200, 200, 200, nil, 200, 200])
        }
    }

    @Test func aLargeBodyTravelsBothWays() async throws {
        let stubs: Stubs = [.put("/echo").respond { .status(200).data($0.body + $0.body) }]
        try await Launcher.probe(stubs: stubs, arguments: ["--digest"]).live { app, _ in
            try await app.ask(
                "PUT \(server.origin)/echo " + String(repeating: "x", count: 3_000_000), "200 6000000 bytes")
        }
    }

    @Test func aClosureThatThrowsFailsTheRequestAndTheTest() async throws {
        struct Broken: Error {}
        let failures = try await CaughtFailures.of {
            try await Launcher.probe(stubs: [.get("/a", line: 5).respond { _ in throw Broken() }]).live { app, _ in
                try await app.ask(server.origin + "/a", "error -1008: The closure")
            }
        }
        #expect(
            failures.map { "\($0.site): \($0.message)" } == [
                "LiveTests.swift:5: The closure of GET /a (LiveTests.swift:5) failed for GET \(server.origin)/a: Broken()"
            ])
    }

    /// The request shows that the complaints before it have arrived.
    @Test(arguments: [Stubs.Unmatched.fail, .network])
    func theAppsComplaintsReachTheTest(policy: Stubs.Unmatched) async throws {
        let live = try LiveServer(Stubs([.get("/a")], unmatched: policy))
        let app = Launch(seeds: live.variables)
        app.live?.complain("a leak", isMiss: true)
        app.live?.complain("a hint", isMiss: false)
        #expect(await app.session().fetch(server.origin + "/a") == "200")
        let failures = live.stop(site: CallSite(#filePath, #line))
        #expect(failures.map(\.message) == ["The app says: a leak", "The app says: a hint"])
        #expect(failures.map(\.isWarning) == [policy == .network, true])
    }

    @Test func anAppHasAttachedOnceItHasUsedConfig() throws {
        let live = try LiveServer(Stubs())
        _ = Launch(seeds: live.variables)
        #expect(live.stop(site: CallSite(#filePath, #line)).map(\.message) == [])
    }

    @Test func anAppThatEndsAtOnceHasAttached() async throws {
        let failures = try await CaughtFailures.of {
            try await Launcher.probe(stubs: [.get("/a")]).live { app, network in
                try await app.finish()
                try network.verifyNever(.get("/a"))
            }
        }
        #expect(failures.map(\.message) == [])
    }

    @Test func anAppThatNeverAttachedIsReported() async throws {
        let failures = try await CaughtFailures.of {
            _ = try await Launcher.shell("true").live { _, network in
                try await network.waitForRequest(.get("/a"), timeout: patience)
            }
        }
        #expect(
            failures.first?.message.hasPrefix(
                "Expected 1 request for GET /a before sh ended with status 0, but saw 0.\nThe app never attached")
                == true)
        #expect(
            failures.count == 2
                && failures.allSatisfy {
                    $0.message.contains("release build") && $0.message.contains("did not come from Config")
                })
    }

    @Test func theJournalOutlivesACrashInMidRequest() async throws {
        let wasCancelled = Monitor(false)
        let slow = Stub.get("/slow").respond { _ in
            try? await Task.sleep(for: .seconds(3600))
            wasCancelled.update { $0 = true }
            return .status(200)
        }
        try await Launcher.probe(stubs: [slow, .get("/a").text("again")]).live { app, network in
            try await app.type(server.origin + "/slow")
            try await network.waitForRequest(.get("/slow"), timeout: patience)
            app.send(signal: SIGKILL)
            let failures = try await CaughtFailures.of {
                try await network.waitForRequest(.get("/a"), timeout: patience)
            }
            #expect(
                failures.first?.message.hasPrefix("Expected 1 request for GET /a before Probe ended with status 137")
                    == true)
            #expect(await wasCancelled.wait(timeout: patience) { $0 ? true : nil } == true)
            try await app.relaunch()
            try await app.ask(server.origin + "/a", "200 again")
            #expect(network.journal.map(\.error?.code) == [.cancelled, nil])
        }
    }

    @Test func itemsOutlastARelaunch() async throws {
        let notes = StubCollection<[String: Int]>("/notes")
        try await Launcher.probe(stubs: Stubs { notes }).live { app, _ in
            try await app.ask("POST \(server.origin)/notes {}", #"201 {"id":1}"#)
            try await app.relaunch()
            try await app.ask(server.origin + "/notes", #"200 [{"id":1}]"#)
        }
    }

    @Test func fiftyAppsRunSideBySide() async throws {
        let (arrived, gate) = (Locked(0), ResponseGate())
        try await withThrowingTaskGroup(of: Void.self) { group in
            for number in 0..<50 {
                group.addTask {
                    try await Launcher.probe(stubs: [.post("/same").text("<\(number)>").held(by: gate)]).live {
                        app, network in
                        try await app.type("POST \(server.origin)/same \(number)")
                        #expect(
                            try await network.waitForRequest(.post("/same"), timeout: patience).body
                                == Data("\(number)".utf8))
                        if arrived.increment() == 50 { gate.release() }
                        #expect(try await app.finish().output == "200 <\(number)>\n")
                        try network.verify(.post("/same"), count: 1)
                    }
                }
            }
            try await group.waitForAll()
        }
    }

    @Test func seedsThatALiveAppWouldIgnoreAreRefused() async {
        let message = await thrown {
            try await Launcher.probe(environment: ["SEEDBED_FILE": "a.json"]).live { _, _ in }
        }
        #expect(message == "A live app would ignore SEEDBED_FILE. Say it in the stubs instead.")
    }
}
