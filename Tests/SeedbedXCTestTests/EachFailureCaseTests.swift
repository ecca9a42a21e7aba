import SeedbedXCTest
import TestSupport

final class EachFailureCaseTests: XCTestCase {
    private let url = "http://127.0.0.1:9/a"
    private let stubs = Stubs([.get("/a").text("one").then(.text("two"))], unmatched: .fail)

    func testAQueueReachesFreshCopiesOfTheStubsOfSetUp() throws {
        try useStubs(stubs)
        let (client, url) = (HTTPClient(), try XCTUnwrap(URL(string: url)))
        var seen: [String?] = []
        try withEachFailure(failures: [.offline, .cut]) { _, _ in
            for _ in 0..<2 {
                let result = Monitor<String?>(nil)
                DispatchQueue.global().async {
                    client.get(url) { data, _ in result.update { $0 = data.map { String(lossy: $0) } ?? "error" } }
                }
                seen.append(result.block(timeout: patience) { $0 })
            }
        }
        XCTAssertEqual(seen, ["one", "two", "error", "one", "error", "two"])
    }

    func testAFailedAssertionIsTheRunsOnlyFailure() async throws {
        let told = try await CaughtFailures.of {
            try await withEachFailure(stubs, failures: [.offline, .timeout]) { network, failure in
                _ = await Config.urlSession.fetch(url)
                if failure?.kind == .timeout { throw URLError(.badURL) }
                // A real assertion would fail this test, so the observer is told by hand.
                FailureObserver.watch(network)
                if failure != nil { FailureObserver().complain("XCTAssertTrue failed", inFile: #filePath, line: 7) }
            }
        }
        XCTAssertEqual(told.map { $0.message.cut(at: ":").before }, ["Under timeout GET /a"])
    }

    func testEachVariationReachesAQueue() throws {
        let (client, url) = (HTTPClient(), try XCTUnwrap(URL(string: url)))
        var seen: [String?] = []
        try withEachVariation([.get("/a").json("[1]")]) { _, _ in
            let result = Monitor<String?>(nil)
            DispatchQueue.global().async {
                client.get(url) { data, _ in result.update { $0 = String(lossy: data ?? Data()) } }
            }
            seen.append(result.block(timeout: patience) { $0 })
        }
        XCTAssertEqual(seen, ["[1]", "[]"])
    }

    @MainActor
    func testAnApplicationAndALauncherGetEachVariation() async throws {
        let (app, stubs) = (StandInApplication(), Stubs([.get("/a").chunk("[1").chunk("]")]))
        var seen: [String] = []
        try withEachVariation(stubs, in: app) { _, _ in seen.append(try app.launcher.runBlocking(input: url)) }
        try await withEachVariation(.probe(stubs: stubs)) { [url] app, _, _ in
            try await app.type(url)
            seen.append(try await app.finish().output)
        }
        XCTAssertEqual(seen, ["200 [1]\n", "200 [1]\n", "200 []\n", "200 [1]\n", "200 [1]\n", "200 []\n"])
    }

    @MainActor
    func testAnApplicationIsServedAnewInEachRun() async throws {
        let app = StandInApplication()
        var seen: [String] = []
        try withEachFailure(stubs, in: app, failures: [.serverError, .unauthorized]) { _, _ in
            seen.append(try app.launcher.runBlocking(input: "\(url)\n\(url)"))
        }
        XCTAssertEqual(seen, ["200 one\n200 two\n", "500\n200 one\n", "401\n200 one\n"])
    }

    func testALauncherRunsForEachFailure() async throws {
        var seen: [String] = []
        try await withEachFailure(.probe(stubs: stubs), failures: [.serverError]) { app, _, _ in
            try await app.type(url)
            seen.append(try await app.finish().output)
        }
        XCTAssertEqual(seen, ["200 one\n", "500\n"])
    }
}
