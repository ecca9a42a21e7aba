import SeedbedXCTest
import TestSupport

/// XCTest runs one test at a time, so a request from any thread is known to be the running test's.
final class StrayRequestTests: XCTestCase {
    private var server: RealServer!
    private var session: (any URLSessionProtocol)!

    override func setUpWithError() throws {
        server = try RealServer()
        server.closeToStrays()
        session = keep(URLSession(configuration: .ephemeral))
    }

    func testASessionFromSetUpFollowsTheTestsScope() async throws {
        let (session, url) = (session!, server.origin + "/a")
        let answer = try await withStubs([.get("/a").text("stub")]) { _ in
            await Task.detached { await session.fetch(url) }.value
        }
        XCTAssertEqual(answer, "200 stub")
    }

    #if os(Linux)
    /// A test case that keeps its failures to itself.
    private final class Inner: XCTestCase {
        let failures = Locked<[String]>([])

        override func recordFailure(withDescription text: String, inFile: String, atLine: Int, expected: Bool) {
            failures.withLock { $0.append(text) }
        }
    }

    func testATestWithNoScopeFailsThoughItSwallowsTheError() throws {
        let url = server.url("/a")
        let inner = Inner(name: "inner") { _ in
            let isOver = Monitor<Void?>(nil)
            DispatchQueue.global().async {
                URLSession.shared.dataTask(with: url) { _, _, _ in isOver.update { $0 = () } }.resume()
            }
            _ = isOver.block(timeout: patience) { $0 }
        }
        inner.run()
        XCTAssertEqual(inner.failures.value.map { $0.hasPrefix("failed - GET \(url) failed: the test has no") }, [true])
        XCTAssertEqual(server.requests.count, 0)
    }
    #endif
}
