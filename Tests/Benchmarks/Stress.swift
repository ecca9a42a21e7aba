import SeedbedHost
import TestSupport

enum Stress {
    private static let count = 10_000

    static func run() async throws {
        let server = try RealServer(keepsRequests: false) { _, socket in socket.respond("ok") }
        let stubs = Stubs(
            [.get("/now").text("ok"), .get("/soon").text("ok").delay(.milliseconds(2)), .get("/real").network()],
            unmatched: .fail)
        let live = try LiveServer(stubs)
        var sessions: [any URLSessionProtocol] = []
        for (source, seeds) in [("seeded", try SeedEncoder.variables(for: stubs)), ("live", live.variables)] {
            for door in ClientDoor.allCases {
                let session = Launch(seeds: seeds).session(through: door)
                sessions.append(session)
                try await race("10,000 at once, \(source), \(door)", session, server.url("/now"), cancels: false)
                try await race(
                    "10,000 delayed at once, \(source), \(door)", session, server.url("/soon"), cancels: false)
                try await race("10,000 racing cancels, \(source), \(door)", session, server.url("/soon"), cancels: true)
                try await cancelTasks("10,000 cancelled Swift tasks, \(source), \(door)", session, server.url("/soon"))
                try await race(
                    "10,000 racing cancels on a fallback, \(source), \(door)", session, server.url("/real"),
                    cancels: true)
            }
        }
        try await cancelTasks("10,000 cancelled Swift tasks, the real session", URLSession.shared, server.url("/real"))
        try await holdConnections()
        try await launchMany()
        withExtendedLifetime((server, sessions)) {}
    }

    private static func race(
        _ name: String, _ session: any URLSessionProtocol, _ url: URL, cancels: Bool
    ) async throws {
        let ends = Monitor((each: [Int](repeating: 0, count: count), answered: 0, cancelled: 0, total: 0))
        var random = SeededRandom(seed: 1)
        for number in 0..<count {
            let task = session.dataTask(with: url) { data, _, error in
                ends.update { ends in
                    ends.each[number] += 1
                    ends.total += 1
                    if data?.isEmpty == false { ends.answered += 1 }
                    if (error as? URLError)?.code == .cancelled { ends.cancelled += 1 }
                }
            }
            task.resume()
            guard cancels else { continue }
            DispatchQueue.global().asyncAfter(
                deadline: .now() + .microseconds(random.number(0...4000)), execute: task.cancel)
            // Without a pause the answers fall behind, and every cancel wins.
            if number % 10 == 9 { await ends.wait(timeout: patience) { $0.total > number - 10 ? () : nil } }
        }
        await ends.wait(timeout: patience) { $0.total >= count ? () : nil }
        // A second ending would come within this time.
        await ends.wait(timeout: .milliseconds(200)) { $0.total > count ? () : nil }
        let result = ends.read { $0 }
        try require(
            result.each.allSatisfy { $0 == 1 }, "\(name): \(result.each.count { $0 != 1 }) did not end exactly once.")
        try require(result.answered + (cancels ? result.cancelled : 0) == count, "\(name): some ended in another way.")
        Report.row(name, "\(result.answered) answered, \(result.cancelled) cancelled")
    }

    private static func cancelTasks(_ name: String, _ session: any URLSessionProtocol, _ url: URL) async throws {
        var (random, ends) = (SeededRandom(seed: 1), [String: Int]())
        for _ in 0..<count / 20 {
            let tasks = (0..<20).map { _ in Task { await session.fetch(url.absoluteString) } }
            for task in tasks {
                DispatchQueue.global().asyncAfter(
                    deadline: .now() + .microseconds(random.number(0...5000)), execute: task.cancel)
            }
            for task in tasks { ends[await task.value, default: 0] += 1 }
        }
        try require(Set(ends.keys).isSubset(of: ["200 ok", "cancelled"]), "\(name): \(ends)")
        Report.row(name, "\(ends["200 ok"] ?? 0) answered, \(ends["cancelled"] ?? 0) cancelled")
    }

    private static func holdConnections() async throws {
        let gate = ResponseGate()
        let server = try StubServer([.get("/held").text("ok").held(by: gate)])
        defer { server.stop() }
        let sockets = try (0..<1000).map { _ in try RawSocket(connectingTo: server.url.port ?? 0) }
        for socket in sockets { socket.write("GET /held HTTP/1.1\r\nHost: localhost\r\n\r\n") }
        try await server.network.waitForRequest(.get("/held"), count: 1000, timeout: patience)
        gate.release()
        let answered = try await onThread { sockets.count { $0.read(through: "\r\n\r\nok") != nil } }
        try require(answered == 1000, "The server answered \(answered) of 1,000 connections.")
        Report.row("1,000 connections held by the server", "all answered")
    }

    private static func launchMany() async throws {
        // The watchdog's shell lives as long as this process, so it is counted apart from the apps.
        func census() throws -> (descriptors: Int, children: Int, watchdogs: Int) {
            func text(_ path: String) -> String { String(lossy: (try? readFile(at: path)) ?? Data()) }
            let children = try FileManager.default.contentsOfDirectory(atPath: "/proc").filter { process in
                text("/proc/\(process)/stat").pieces(")").last?.pieces(" ").dropFirst(2).first == String(getpid())
            }
            let watchdogs = children.count { text("/proc/\($0)/cmdline").hasPrefix("/bin/sh\0-c\0groups=") }
            let descriptors = try FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd").count
            return (descriptors, children.count - watchdogs, watchdogs)
        }
        let launcher = Launcher.probe(stubs: Stubs([.get("/a")], unmatched: .fail))
        @Sendable func launch(_ number: Int) async throws {
            func ask(_ app: RunningApp) async throws {
                try await app.type("http://127.0.0.1:9/a")
                try await app.waitForOutput("200")
                if number % 4 < 2 { try await app.finish() }
            }
            if number % 2 == 0 {
                try await launcher.drive(ask)
            } else {
                try await launcher.live { app, _ in try await ask(app) }
            }
        }
        for number in 0..<4 { try await launch(number) }
        // The sockets of the runs before close on their own threads.
        try await Task.sleep(for: .seconds(1))
        let before = try census()
        try await withThrowingTaskGroup(of: Void.self) { group in
            for lane in 0..<8 { group.addTask { for number in 0..<125 { try await launch(lane + number) } } }
            try await group.waitForAll()
        }
        try await Task.sleep(for: .seconds(1))
        let after = try census()
        try require(
            after.descriptors <= before.descriptors && after.children == 0 && after.watchdogs == 1,
            "Before 1,000 launches: \(before). After: \(after).")
        Report.row(
            "1,000 launches", "descriptors \(before.descriptors) -> \(after.descriptors), \(after.children) children")
    }
}
