import SeedbedTesting
import TestSupport

/// The sessions that an app may use. None but the first two has heard of Seedbed.
enum AnySession: CaseIterable {
    case config, configured, shared, own

    func make() -> any URLSessionProtocol {
        switch self {
        case .config: ClientDoor.direct.session()
        case .configured: ClientDoor.concrete.session()
        case .shared: URLSession.shared
        case .own: keep(URLSession(configuration: .ephemeral))
        }
    }
}

extension URLSessionProtocol {
    /// The body, or the error's name, of a request that is made on a dispatch queue.
    func fetchFromQueue(_ url: URL) async -> String {
        let calls = Completions()
        DispatchQueue.global().async { self.dataTask(with: url, completionHandler: calls.add).resume() }
        return await calls.wait().joined()
    }
}

/// A test process stubs every session, with no call.
@Suite(.serialized)
struct EverySessionTests {
    let server: RealServer
    let stored = AnySession.own.make()

    init() throws {
        server = try RealServer()
        server.closeToStrays()
    }

    @Test(arguments: AnySession.allCases)
    func aScopeAnswersIt(kind: AnySession) async throws {
        try await withStubs([.delete("/a").text("stub")]) { network in
            #expect(await kind.make().fetch("DELETE \(server.origin)/a") == "200 stub")
            try network.verify(.delete("/a"))
        }
        #expect(server.requests.isEmpty)
    }

    @Test(arguments: AnySession.allCases)
    func aTestWithNoScopeFailsAndNoOtherDoes(kind: AnySession) async throws {
        let other = try await Task.detached {
            try StubScope([.delete("/no-scope")], reach: .task, site: CallSite(#filePath, #line))
        }.value
        let message =
            "DELETE \(server.origin)/no-scope failed: the test has no stubs, and nothing reaches the real network "
            + "unasked. Call withStubs, give the test the .stubs trait, or in XCTest call useStubs. For the real "
            + "network, give those Stubs(unmatched: .network)."
        await withKnownIssue {
            #expect(await kind.make().fetch("DELETE \(server.origin)/no-scope") == "resourceUnavailable")
        } matching: { issue in
            issue.comments.first?.rawValue == message && issue.sourceLocation?.fileName == "EverySessionTests.swift"
        }
        try other.network.verifyNever(.delete("/no-scope"))
        #expect(other.end().isEmpty)
        #expect(server.requests.isEmpty)
    }

    @Test func aStoredSessionFollowsEachScopeOfItsTest() async throws {
        for word in ["first", "second"] {
            try await withStubs([.get("/a").text(word)]) { _ in
                #expect(await stored.fetchFromQueue(server.url("/a")) == word)
            }
        }
    }

    @Test(.stubs([.get("/a").text("trait")])) func aStoredSessionFollowsTheInnermostScope() async throws {
        try await withStubs([.get("/a").text("inner")]) { _ in
            #expect(await stored.fetchFromQueue(server.url("/a")) == "inner")
        }
        #expect(await stored.fetchFromQueue(server.url("/a")) == "trait")
    }

    @Test(.stubs(), arguments: [AnySession.shared, .own])
    func aPlainSessionReachesAStubServerFromAScope(kind: AnySession) async throws {
        let own = try StubServer([.get("/a").text("served")])
        defer { own.stop() }
        #expect(await kind.make().fetch("\(own.url)/a") == "200 served")
    }

    private final class OtherMock: URLProtocol {
        override class func canInit(with request: URLRequest) -> Bool { true }
        override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
        override func startLoading() { client?.urlProtocol(self, didFailWithError: URLError(.callIsActive)) }
        override func stopLoading() {}
    }

    @Test func aTestWithAMockOfItsOwnIsLeftAlone() async {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.protocolClasses = [OtherMock.self]
        #expect(await keep(URLSession(configuration: configuration)).fetch(server.origin + "/a") == "callIsActive")
    }

    @Test(arguments: [
        ("localhost", "http://localhost:8080/a", true), ("localhost:8080", "http://LOCALHOST:8080/a", true),
        ("localhost:8080", "http://localhost:8081/a", false), ("a.test, b.test:443", "https://b.test/", true),
        ("https://A.test/upload", "https://a.test/other", true), ("*.a.test", "https://x.y.a.test/", true),
        ("*.a.test", "https://xa.test/", false), ("a.test", "https://a.test.b.test/", false),
        ("[::1]:80", "http://[::1]/", true), ("::1", "http://[::1]:9/", true), ("", "http://a.test/", false),
    ])
    func aListOfRealHostsIsRead(list: String, url: String, isListed: Bool) throws {
        #expect(RealHosts(list).contains(try #require(URL(string: url))) == isListed)
    }
}

/// The cases of one test run side by side, and each has a suite of its own.
struct StoredSessionOfACaseTests {
    let session = AnySession.own.make()

    @Test(arguments: 0..<8) func itFollowsItsOwnCase(number: Int) async throws {
        let server = try RealServer()
        server.closeToStrays()
        try await withStubs([.get("/case").text("\(number)")]) { _ in
            #expect(await session.fetchFromQueue(server.url("/case")) == "\(number)")
        }
    }
}
