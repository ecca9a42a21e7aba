import SeedbedHost
import TestSupport

enum Launches {
    static func run() async throws {
        let server = try RealServer { _, socket in socket.respond(json: "[]") }
        let probe = try Launcher.path(of: "Probe")
        let input = server.origin + "/posts/0\n"
        func stubs(_ count: Int) -> Stubs {
            Stubs((0..<count).map { .get("\(server.origin)/posts/\($0)").json(kilobyte) }, unmatched: .fail)
        }
        func firstResponse(_ seeds: [String: String]) throws -> () throws -> Double {
            let spawn = BareSpawn(probe, environment: try LaunchPlan(arguments: [], environment: seeds).environment)
            return { try spawn.run(input: input, expecting: "200 [").firstOutput }
        }
        func plain(_ count: Int) -> [String: String] {
            Dictionary(uniqueKeysWithValues: stubs(count).all.map { ($0.pattern.url, kilobyte) })
        }

        let launcher = Launcher(path: probe, stubs: stubs(1))
        let seeds = try SeedEncoder.variables(for: launcher.stubs)
        let bare = BareSpawn(probe, environment: try LaunchPlan(arguments: [], environment: seeds).environment)
        let result = try await Rounds(
            151,
            [
                ("plain 1", firstResponse(plain(1))), ("plain 1000", firstResponse(plain(1000))),
                ("portable 1", firstResponse(SeedEncoder.variables(for: stubs(1)))),
                ("portable 1000", firstResponse(SeedEncoder.variables(for: stubs(1000)))),
                ("spawn", { try bare.run(input: input, expecting: "200 [").exit }),
                (
                    "launcher",
                    {
                        try await seconds {
                            try require(
                                await launcher.run(input: input).output.hasPrefix("200 ["), "The probe got no answer.")
                        }
                    }
                ),
            ])
        for form in ["plain", "portable"] {
            let ratio = result.ratio("\(form) 1000", to: "\(form) 1")
            let figure = "\(fixed(result.median("\(form) 1000") * 1e3, 1)) ms, \(fixed(ratio)) × one seed"
            Report.row("Launch to first response, 1,000 \(form) seeds of 1 KB", figure, ratio, atMost: Limit.sameCost)
        }
        let extra = (result.median("launcher") - result.median("spawn")) * 1e3
        Report.row(
            "Launcher running an app", "\(fixed(extra, 1)) ms over \(fixed(result.median("spawn") * 1e3, 1)) ms")
        withExtendedLifetime(server) {}
    }
}

/// `posix_spawn` and `waitpid`, with everything prepared beforehand.
private final class BareSpawn {
    private let arguments: [UnsafeMutablePointer<CChar>?]
    private let variables: [UnsafeMutablePointer<CChar>?]

    init(_ path: String, environment: [String: String]) {
        arguments = [strdup(path), strdup(Setting.flag), nil]
        variables = environment.map { strdup("\($0.key)=\($0.value)") } + [nil]
    }

    func run(input: String, expecting start: String) throws -> (firstOutput: Double, exit: Double) {
        var (inward, outward): ([Int32], [Int32]) = ([0, 0], [0, 0])
        try require(pipe(&inward) == 0 && pipe(&outward) == 0, "Cannot make a pipe.")
        _ = write(inward[1], input, input.utf8.count)
        close(inward[1])
        #if canImport(Darwin)
        var actions: posix_spawn_file_actions_t?
        #else
        var actions = posix_spawn_file_actions_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_adddup2(&actions, inward[0], 0)
        posix_spawn_file_actions_adddup2(&actions, outward[1], 1)
        posix_spawn_file_actions_addopen(&actions, 2, "/dev/null", O_WRONLY, 0)
        var (child, status, buffer) = (pid_t(0), Int32(0), [UInt8](repeating: 0, count: 4096))
        let began = ContinuousClock.now
        try require(posix_spawn(&child, arguments[0]!, &actions, nil, arguments, variables) == 0, "Cannot spawn.")
        close(outward[1])
        _ = read(outward[0], &buffer, buffer.count)
        let first = began.duration(to: .now)
        waitpid(child, &status, 0)
        let last = began.duration(to: .now)
        for end in [inward[0], outward[0]] { close(end) }
        try require(
            status == 0 && buffer.starts(with: start.utf8), "The child wrote \(String(lossy: buffer.prefix(200))).")
        return (first.inSeconds, last.inSeconds)
    }
}
