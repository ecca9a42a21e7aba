import SeedbedHost
import TestSupport

/// A long suite: each of 10,000 scopes makes a concrete session that passes one request on.
enum ManyScopes {
    static func run() async throws {
        let server = try RealServer(keepsRequests: false) { _, socket in socket.respond("real") }
        var levels: [(descriptors: Int, bytes: Double)] = []
        for number in 1...10_000 {
            try await withStubs(Stubs(unmatched: .network)) { _ in
                let session = URLSession(configuration: Config.sessionConfiguration(.ephemeral))
                let answer = await session.fetch(server.origin + "/a")
                try require(answer == "200 real", "Scope \(number) got \(answer).")
            }
            guard number == 1000 || number == 10_000 else { continue }
            levels.append((try FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd").count, Memory.peak()))
        }
        let (early, late) = (levels[0], levels[1])
        Report.row(
            "10,000 scopes that pass a request on: descriptors",
            "\(early.descriptors) at 1,000, \(late.descriptors) at the end",
            Double(late.descriptors - early.descriptors), atMost: 4, inDebug: 4)
        Report.row(
            "10,000 scopes that pass a request on: memory",
            "\(fixed(early.bytes / 1e6, 1)) MB at 1,000, \(fixed(late.bytes / 1e6, 1)) MB at the end",
            late.bytes / early.bytes, atMost: Limit.flatMemory, inDebug: Limit.flatMemory)
    }
}
