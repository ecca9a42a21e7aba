import SeedbedXCTest
import TestSupport

/// Requests that belong to no scope. Any scope that is open may claim one, so these tests must run alone.
final class StrayRequestTests: XCTestCase {
    private var server: RealServer!
    private let stubs: Stubs = [.get("/a", line: 3).text("stub")]

    override func setUpWithError() throws { server = try RealServer() }

    private func fetchDetached(_ url: String, with session: (any URLSessionProtocol)? = nil) async -> String {
        await Task.detached { await (session ?? Config.urlSession).fetch(url) }.value
    }

    /// Requires that `stray` fails its request and the test, and that nothing reaches the server.
    private func expectFailure(line: UInt = #line, _ stray: (URL) async -> String) async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs(stubs, line: 7) { network in
                network.allowMisses()
                let answer = await stray(server.url("/a"))
                XCTAssertEqual(answer, "resourceUnavailable", line: line)
            }
        }
        let expected =
            "7: GET \(server.origin)/a failed: the stub GET /a (StrayRequestTests.swift:3) matches it, but the request "
            + "belongs to no scope and may be another test's. It came from a detached task or a dispatch queue, through "
            + "a session that was not obtained in the scope. Obtain the session inside the test and pass it on, use "
            + "Task { } in place of Task.detached or a dispatch queue, or open the scope with processWide: true in a "
            + ".serialized suite."
        XCTAssertEqual(failures.map { "\($0.site.line): \($0.message)" }, [expected], line: line)
        XCTAssertEqual(server.requests.count, 0, line: line)
    }

    func testADetachedTask() async throws { try await expectFailure { await fetchDetached($0.absoluteString) } }

    func testADispatchQueue() async throws {
        try await expectFailure { url in
            let calls = Completions()
            DispatchQueue.global().async {
                Config.urlSession.dataTask(with: url, completionHandler: calls.add).resume()
            }
            return await calls.wait().joined()
        }
    }

    func testALibraryThatWasConfiguredEarlier() async throws {
        let library = ClientDoor.concrete.session()
        try await expectFailure { await fetchDetached($0.absoluteString, with: library) }
    }

    func testASessionOfAScopeThatHasEnded() async throws {
        let singleton = try await withStubs { _ in await Task { Config.urlSession }.value }
        try await expectFailure { await fetchDetached($0.absoluteString, with: singleton) }
    }

    func testAProcessWideScopeServesASingletonOfAnEarlierScope() async throws {
        let singleton = try await withStubs { _ in await Task { Config.urlSession }.value }
        let answer = try await withStubs(stubs, processWide: true) { _ in
            await fetchDetached(server.origin + "/a", with: singleton)
        }
        XCTAssertEqual(answer, "200 stub")
    }

    func testARequestThatNoStubClaimsGoesOn() async throws {
        let answer = try await withStubs(stubs) { _ in await fetchDetached(server.origin + "/other") }
        XCTAssertEqual(answer, "200 real")
    }

    func testAScopeThatAllowsTheNetworkClaimsNothing() async throws {
        let lenient = Stubs(unmatched: .network) { stubs }
        let answer = try await withStubs(lenient) { _ in await fetchDetached(server.origin + "/a") }
        XCTAssertEqual(answer, "200 real")
    }

    func testARequestToAStubServerGoesOn() async throws {
        let own = try StubServer([.get("/a").text("served")])
        defer { own.stop() }
        let answer = try await withStubs(stubs) { _ in await fetchDetached(own.url.absoluteString + "/a") }
        XCTAssertEqual(answer, "200 served")
    }
}
