import SeedbedTesting
import TestSupport

@Suite(.serialized, .stubs())
struct SessionBehaviourTests {
    let server: RealServer

    init() throws { server = try RealServer() }

    @Test(arguments: ClientDoor.allCases)
    func aRedirectIsFollowedEveryTime(door: ClientDoor) async throws {
        try StubNetwork.current.stub(.get("/a").redirect(to: "/b"), .get("/b").text("end"))
        let session = door.session()
        var followed = 0
        for _ in 0..<1000 where await session.fetch(server.origin + "/a") == "200 end" { followed += 1 }
        #expect(followed == 1000)
    }

    @Test func theAppsDelegateCanRefuseARedirect() async throws {
        final class Delegate: NSObject, URLSessionTaskDelegate {
            func urlSession(
                _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
                newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
            ) {
                completionHandler(nil)
            }
        }
        try StubNetwork.current.stub(.get("/a").redirect(to: "/b").text("moved"))
        #expect(await ClientDoor.direct.session(delegate: Delegate()).fetch(server.origin + "/a") == "302 moved")
    }

    @Test(arguments: ClientDoor.allCases)
    func aRedirectCannotLeadToAFile(door: ClientDoor) async throws {
        try StubNetwork.current.stub(.get("/a").redirect(to: "file:///absent"))
        #expect(await door.session().fetch(server.origin + "/a") == "unsupportedURL")
    }

    @Test(arguments: ClientDoor.allCases)
    func cookiesGoToTheSessionsOwnStorageAndEndWithTheScope(door: ClientDoor) async throws {
        let configuration = URLSessionConfiguration.ephemeral
        try await withStubs([
            .get("/login").header("Set-Cookie", "id=1; Max-Age=999"), .get("/me").matching(header: "Cookie", "id=1"),
        ]) { network in
            let session = door.session(configuration)
            #expect(await session.fetch(server.origin + "/login") == "200")
            #expect(await session.fetch(server.origin + "/me") == "200")
            #expect(configuration.httpCookieStorage?.cookies?.map(\.name) == ["id"])
            network.allowMisses()
            #expect(await door.session().fetch(server.origin + "/me") == "resourceUnavailable")
        }
        #expect(configuration.httpCookieStorage?.cookies ?? [] == [])
    }

    @Test func parallelTestsDoNotShareTheSharedSessionsCookies() async throws {
        let stubs: Stubs = [
            .get("/login").header("Set-Cookie", "scoped=1"),
            .get("/me").respond { .text($0.header("Cookie") ?? "none") },
        ]
        try await withStubs(stubs) { _ in
            _ = await Config.urlSession.fetch(server.origin + "/login")
            #expect(await Config.urlSession.fetch(server.origin + "/me") == "200 scoped=1")
            let other = Task.detached {
                try await withStubs(stubs) { _ in await Config.urlSession.fetch(server.origin + "/me") }
            }
            let answer = try await other.value
            #expect(answer == "200 none")
        }
    }

    @Test func theConfigurationKeepsItsOtherProtocols() async throws {
        final class Other: URLProtocol {
            override class func canInit(with request: URLRequest) -> Bool { request.url?.path == "/other" }
            override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
            override func startLoading() { client?.urlProtocol(self, didFailWithError: URLError(.callIsActive)) }
            override func stopLoading() {}
        }
        try StubNetwork.current.stub(Stubs([.get("/a").text("stub")], unmatched: .network))
        let configuration = URLSessionConfiguration.ephemeral
        configuration.protocolClasses = [Other.self] + (configuration.protocolClasses ?? [])
        let session = ClientDoor.concrete.session(configuration)
        #expect(
            await [session.fetch(server.origin + "/a"), session.fetch(server.origin + "/other")] == [
                "200 stub", "callIsActive",
            ])
        #expect(configuration.protocolClasses?.first == Other.self)
    }

    @Test func aDelegateGetsTheResponseTheChunksAndThenTheError() async throws {
        final class Delegate: NSObject, URLSessionDataDelegate {
            let events = Monitor("")
            func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
                events.update { $0 += String(lossy: data) }
            }
            func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
                events.update { $0 += "\(task.response?.mimeType ?? "") \((error as? URLError)?.errorCode ?? 0)." }
            }
        }
        try StubNetwork.current.stub(
            .get("/events").event("a").event("b", after: .milliseconds(5)).error(.networkConnectionLost))
        let delegate = Delegate()
        let session = try #require(ClientDoor.concrete.session(delegate: delegate) as? URLSession)
        session.dataTask(with: server.url("/events")).resume()
        #expect(
            await delegate.events.wait(timeout: patience) { $0.hasSuffix(".") ? $0 : nil }
                == "data: a\n\ndata: b\n\ntext/event-stream -1005.")
    }

    #if os(Linux)
    @Test func whatLinuxCannotDoNamesTheWayThatWorks() async throws {
        try StubNetwork.current.stub(Stubs(unmatched: .network))
        let request = URLRequest(url: server.url("/a"))
        let advice = "Download with Config.urlSession, or use a data task."
        let failures = try await CaughtFailures.of {
            try await withStubs { _ in
                #expect(
                    await thrown { try await ClientDoor.concrete.session().download(for: request) }.hasSuffix(advice))
            }
        }
        #expect(failures.map { $0.message.hasSuffix(advice) } == [true])
        #expect(server.requests.isEmpty)
    }
    #endif
}
