import SeedbedHost
import TestSupport

/// All the runs of a test with 20 requests under six failures.
enum Failures {
    static func run() async throws {
        let urls = (0..<20).map { URL(string: "http://127.0.0.1:9/r\($0)/posts")! }
        let stubs = Stubs(urls.map { .get($0.absoluteString).json(kilobyte) })
        func time() async throws -> Double {
            var (runs, failed) = (0, 0)
            let time = try await seconds {
                try await withEachFailure(stubs) { _, _ in
                    runs += 1
                    for url in urls where (try? await Config.urlSession.data(from: url))?.0.count != 1024 {
                        failed += 1
                    }
                }
            }
            try require(runs == 121 && failed == 120, "\(failed) requests failed in \(runs) runs")
            return time
        }
        let median = try await Rounds(5, [("all", time)]).median("all")
        Report.row("20 requests under six failures, in a scope", "\(fixed(median)) s")
    }
}
