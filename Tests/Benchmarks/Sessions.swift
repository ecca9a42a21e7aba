import SeedbedHost
import SeedbedIntercept
import TestSupport

/// The time of an intercepted request, and the memory of a stream.
enum Sessions {
    private static let batch = 500
    private static let size = 100_000_000

    /// With a further word it runs in a child, and prints the peak memory of that case.
    static func run(_ words: [String]) async throws {
        if let name = words.first { return try await measure(name) }
        try await intercepted()
        for name in ["direct", "concrete", "real", "passed on"] {
            let peak = try await peak(of: name)
            let ratio = peak / Double(size)
            Report.row(
                "A 100 MB body through bytes, \(name)", "\(fixed(peak / 1e6, 0)) MB, \(fixed(ratio)) × the body", ratio,
                atMost: 3)
        }
        let unread = try await peak(of: "unread")
        Report.row("500 MB that nobody reads, real", "\(fixed(unread / 1e6, 0)) MB")
    }

    private static func intercepted() async throws {
        let server = try RealServer()
        let request = URLRequest(url: server.url("/posts"))
        let scope = try StubScope([.get("/posts").json(kilobyte)], reach: .task, site: CallSite(#filePath, #line)).scope
        let concrete = URLSession(configuration: Config.sessionConfiguration())
        let again = URLSession(configuration: Config.sessionConfiguration())
        Config.interceptAllSessions()
        func time(_ session: URLSession) -> () async throws -> Double {
            {
                try await Scope.$current.withValue(scope) {
                    try await seconds {
                        for _ in 0..<batch {
                            try require(
                                await session.data(for: request).0.count == 1024, "The request was not stubbed.")
                        }
                    } / Double(batch)
                }
            }
        }
        let subjects = [
            ("concrete", time(concrete)), ("again", time(again)), ("shared", time(.shared)),
            ("new", time(unoptimizedSession())),
        ]
        let rounds = try await Rounds(Report.isRelease ? 41 : 15, subjects)
        func row(_ what: String, _ name: String, atMost: Double? = nil) {
            let ratio = rounds.ratio(name, to: "concrete")
            Report.row(
                what, "\(fixed(rounds.median(name) * 1e6, 1)) µs, \(fixed(ratio)) × concrete", ratio, atMost: atMost)
        }
        row("Intercepted: URLSession.shared", "shared", atMost: Limit.sameCost)
        row("Intercepted: a new session", "new", atMost: Limit.sameCost)
        row("Noise: a concrete session against another", "again")
    }

    /// On Linux, optimized code is not intercepted.
    @_optimize(none) @inline(never)
    private static func unoptimizedSession() -> URLSession { URLSession(configuration: .default) }

    private static func peak(of name: String) async throws -> Double {
        var launcher = Launcher(
            product: "Benchmarks", stubs: Stubs(unmatched: .network), arguments: ["sessions", name])
        launcher.timeout = .seconds(900)
        let result = try await launcher.run()
        try require(result.status == 0, result.errorOutput)
        return Double(result.output.trimmed) ?? .infinity
    }

    private static func measure(_ name: String) async throws {
        let megabytes = name == "unread" ? 500 : 100
        let isSent = Monitor(false)
        let server = try RealServer { _, socket in
            socket.write("HTTP/1.1 200 OK\r\nContent-Length: \(megabytes * 1_000_000)\r\n\r\n")
            for _ in 0..<megabytes { socket.write(Data(count: 1_000_000)) }
            isSent.update { $0 = true }
        }
        func read(from session: any URLSessionProtocol) async throws {
            var count = 0
            for try await _ in try await session.bytes(from: server.url("/big")).0 { count += 1 }
            try require(count == size, "The body has \(count) bytes.")
        }
        if let door = ClientDoor(rawValue: name) {
            try await withStubs([.get("/big").data(Data(repeating: 1, count: size))]) { _ in
                try await read(from: door.session())
            }
        } else if name == "passed on" {
            try await withStubs(Stubs(unmatched: .network)) { _ in try await read(from: Config.urlSession) }
        } else if name == "real" {
            try await read(from: URLSession.shared)
        } else {
            let (bytes, _) = try await (URLSession.shared as any URLSessionProtocol).bytes(from: server.url("/big"))
            await isSent.wait(timeout: patience) { $0 ? () : nil }
            withExtendedLifetime(bytes) {}
        }
        print(Memory.peak())
    }
}
