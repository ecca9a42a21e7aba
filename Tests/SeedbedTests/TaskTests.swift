import SeedbedTesting
import TestSupport

@Suite(
    .serialized,
    .stubs([
        .get("/now").text("now"), .get("/last").text("last"),
        .get("/never").hang(), .get("/hour").delay(.seconds(3600)),
    ]))
struct TaskTests {
    let server: RealServer
    let calls = Completions()

    init() throws { server = try RealServer() }

    /// All calls so far, after one more task. A session calls its handlers in order, so a call that is due comes first.
    private func callsAfterALastTask(of session: any URLSessionProtocol) async -> [String] {
        let last = Completions()
        session.dataTask(with: server.url("/last"), completionHandler: last.add).resume()
        #expect(await last.wait() == ["last"])
        return calls.all
    }

    @Test(arguments: ClientDoor.allCases)
    func nothingHappensBeforeResumeAndASecondDoesNothing(door: ClientDoor) async throws {
        let (session, gate) = (door.session(), ResponseGate())
        try StubNetwork.current.stub(.get("/held").text("held").held(by: gate))
        let task = session.dataTask(with: server.url("/held"), completionHandler: calls.add)
        #expect(await session.fetch(server.origin + "/now") == "200 now")
        #expect(try StubNetwork.current.journal.count == 1)
        task.resume()
        task.resume()
        try await StubNetwork.current.waitForRequest(.get("/held"), timeout: patience)
        gate.release()
        #expect(await calls.wait() == ["held"])
        task.resume()
        task.cancel()
        #expect(await callsAfterALastTask(of: session) == ["held"])
        try StubNetwork.current.verify(.get("/held"), count: 1)
    }

    @Test func aTaskNeverCompletesInsideResume() async {
        let (lock, isInside) = (NSRecursiveLock(), Locked(true))
        let task = Config.urlSession.dataTask(with: server.url("/now")) { _, _, _ in
            lock.withLock { calls.add(Data("inside: \(isInside.value)".utf8), nil, nil) }
        }
        lock.withLock {
            task.resume()
            isInside.exchange(false)
        }
        #expect(await calls.wait() == ["inside: false"])
    }

    @Test func cancellingBeforeResumeSendsNothing() async throws {
        let task = Config.urlSession.dataTask(with: server.url("/now"), completionHandler: calls.add)
        task.cancel()
        task.resume()
        #expect(await calls.wait() == ["cancelled"])
        #expect(try StubNetwork.current.journal.isEmpty)
    }

    @Test(arguments: ClientDoor.allCases, ["/never", "/hour"])
    func cancellingAWaitGivesOneCancellation(door: ClientDoor, path: String) async throws {
        let session = door.session()
        let task = session.dataTask(with: server.url(path), completionHandler: calls.add)
        task.resume()
        try await StubNetwork.current.waitForRequest(.get(path), timeout: patience)
        task.cancel()
        task.cancel()
        #expect(await calls.wait() == ["cancelled"])
        #expect(await callsAfterALastTask(of: session) == ["cancelled"])
    }

    @Test func cancellingASwiftTask() async throws {
        let task = Task { await Config.urlSession.fetch(server.origin + "/never") }
        try await StubNetwork.current.waitForRequest(.get("/never"), timeout: patience)
        task.cancel()
        #expect(await task.value == "cancelled")
    }

    @Test(arguments: ClientDoor.allCases)
    func cancelsThatRaceAnswersEndEachTaskOnce(door: ClientDoor) async throws {
        let tasks = Locked<[String?: any URLSessionDataTaskProtocol]>([:])
        // Each task is cancelled as its answer leaves the stub, and every third also as it starts.
        try StubNetwork.current.stub(
            .get("/race/{number}").respond { request in
                if let task = tasks.withLock({ $0.removeValue(forKey: request.pathParameters["number"]) }) {
                    DispatchQueue.global().async(execute: task.cancel)
                }
                return .text("won")
            })
        let session = door.session()
        for number in 0..<300 {
            let task = session.dataTask(with: server.url("/race/\(number)"), completionHandler: calls.add)
            tasks.withLock { $0["\(number)"] = task }
            task.resume()
            if number % 3 == 0 { DispatchQueue.global().async(execute: task.cancel) }
        }
        #expect(Set(await calls.wait(for: 300)).isSubset(of: ["won", "cancelled"]))
        #expect(await callsAfterALastTask(of: session).count == 300)
    }

    @Test(arguments: ClientDoor.allCases, ["/never", "/hour"])
    func timeoutsFireDuringAHangOrADelay(door: ClientDoor, path: String) async {
        var request = URLRequest(url: server.url(path))
        request.timeoutInterval = 0.02
        #expect(await door.session().fetch(request) == "timedOut")
        let configuration = URLSessionConfiguration.ephemeral
        configuration.timeoutIntervalForResource = 0.02
        #expect(await door.session(configuration).fetch(server.origin + path) == "timedOut")
    }

    @Test(arguments: ClientDoor.allCases)
    func anyErrorCanBeStubbed(door: ClientDoor) async throws {
        for code in [
            URLError.notConnectedToInternet, URLError.cannotFindHost, URLError.secureConnectionFailed,
            URLError.timedOut,
        ] {
            try StubNetwork.current.stub(.get("/fail").error(code))
            let error = await #expect(throws: URLError.self) {
                try await door.session().data(from: server.url("/fail"))
            }
            #expect(error?.code == code)
            #expect(error?.failingURL == server.url("/fail"))
        }
    }

    @Test func aDownloadsFileLastsAsLongAsItsHandler() async throws {
        let seen = Locked<URL?>(nil)
        let session = Config.urlSession(fallback: URLSession.shared)
        session.downloadTask(with: server.url("/now")) { file, response, error in
            seen.exchange(file)
            calls.add(file.flatMap { try? Data(contentsOf: $0) }, response, error)
        }.resume()
        #expect(await calls.wait() == ["now"])
        await withCheckedContinuation { URLSession.shared.delegateQueue.addBarrierBlock($0.resume) }
        #expect(try !FileManager.default.fileExists(atPath: #require(seen.value).path))
    }
}
