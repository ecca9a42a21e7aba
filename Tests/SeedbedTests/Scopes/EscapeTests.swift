import SeedbedTesting
import TestSupport

/// Requests that are made away from the test's own task, and still belong to its scope.
@Suite(.serialized)
struct EscapeTests {
    let server: RealServer
    let stubs: Stubs

    init() throws {
        server = try RealServer()
        stubs = [.get(server.origin + "/first").text("first"), .get(server.origin + "/second").text("second")]
    }

    /// Makes the second request as an app would: with the session read at the point of use.
    @Sendable private func askForSecond(_ calls: Completions) {
        Config.urlSession.dataTask(with: server.url("/second"), completionHandler: calls.add).resume()
    }

    @Test(arguments: ClientDoor.allCases, [false, true])
    func aCompletionHandlerAndItsTasksStayInTheScope(door: ClientDoor, startsTask: Bool) async throws {
        try await withStubs(stubs) { network in
            let calls = Completions()
            door.session().dataTask(with: server.url("/first")) { _, _, _ in
                if startsTask { Task { askForSecond(calls) } } else { askForSecond(calls) }
            }.resume()
            #expect(await calls.wait() == ["second"])
            try network.verify(.get("/second"))
        }
        #expect(server.requests.isEmpty)
    }

    @Test(arguments: ClientDoor.allCases)
    func aClosureRunsInTheScopeOfItsRequest(door: ClientDoor) async throws {
        let closure = Stub.get(server.origin + "/closure").respond { _ in
            .text(await Task { await Config.urlSession.fetch(server.origin + "/second") }.value)
        }
        try await withStubs([closure]) { _ in
            try await withStubs(stubs) { _ in
                #expect(await door.session().fetch(server.origin + "/closure") == "200 200 second")
            }
        }
        #expect(server.requests.isEmpty)
    }

    @Test func aClosureDoesNotWaitBehindTheSuitesTasks() async throws {
        let closure = Stub.get("/closure").respond { _ in .text("\(Task.currentPriority >= .userInitiated)") }
        try await withStubs([closure]) { _ in
            #expect(await Config.urlSession.fetch(server.origin + "/closure") == "200 true")
        }
    }

    @Test(arguments: ClientDoor.allCases)
    func aClosureThatAsksItselfIsStopped(door: ClientDoor) async throws {
        let loop = Stub.get(server.origin + "/loop").respond { .text(await door.session().fetch($0.url)) }
        let failures = try await CaughtFailures.of {
            try await withStubs([loop]) { _ in _ = await door.session().fetch(server.origin + "/loop") }
        }
        #expect(failures.count == 1)
        #expect(failures.first?.message.contains("its closure's requests lead back to it, 20 deep") == true)
    }

    @Test func aFallbackThatIsSeededItselfResolvesOnce() async throws {
        try await withStubs([.get(server.origin + "/a").network().then(.text("second"))]) { network in
            let session = Config.urlSession(fallback: ClientDoor.concrete.session())
            #expect(await session.fetch(server.origin + "/a") == "200 real")
            #expect(network.journal.count == 1)
        }
    }

    @Test func aVariableAloneMakesNoTestHost() {
        let launch = Launch(
            arguments: ["App"], allowsSeeds: false, hasTestFramework: { false },
            environment: ["XCTestConfigurationFilePath": "set"])
        #expect(launch.mode == .production)
    }
}
