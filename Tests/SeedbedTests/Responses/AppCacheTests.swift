import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct AppCacheTests {
    private let server: RealServer
    private let cache = URLCache(memoryCapacity: 1 << 20, diskCapacity: 0, diskPath: nil)
    private let fresh = Stub.get("/a").text("warm").header("Cache-Control", "max-age=3600")

    init() throws { server = try RealServer() }

    private func session(_ door: ClientDoor) -> any URLSessionProtocol {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = cache
        return door.session(configuration)
    }

    private func request(_ policy: URLRequest.CachePolicy = .useProtocolCachePolicy) -> URLRequest {
        URLRequest(url: server.url("/a"), cachePolicy: policy)
    }

    @Test(arguments: StubPlace.allCases, ClientDoor.allCases)
    func eachPolicyHoldsWhileOffline(place: StubPlace, door: ClientDoor) async throws {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = cache
        func check(_ session: any URLSessionProtocol, _ network: StubNetwork) async throws {
            #expect(await session.fetch(request(.returnCacheDataDontLoad)) == "resourceUnavailable")
            #expect(await session.fetch(request()) == "200 warm")
            try network.stub(Rule.offline)
            for policy: URLRequest.CachePolicy in [
                .useProtocolCachePolicy, .returnCacheDataElseLoad, .returnCacheDataDontLoad,
            ] {
                #expect(await session.fetch(request(policy)) == "200 warm")
            }
            #expect(await session.fetch(request(.reloadIgnoringLocalCacheData)) == "notConnectedToInternet")
            #expect(await session.fetch(server.origin + "/a?page=2") == "notConnectedToInternet")
            #expect(network.journal.count == 3)
        }
        if place == .scope { return try await withStubs([fresh]) { try await check(door.session(configuration), $0) } }
        let live = try LiveServer(Stubs([fresh], unmatched: .fail))
        defer { Reporter.record(live.stop(site: CallSite(#filePath, #line))) }
        try await check(door.session(configuration, in: Launch(seeds: live.variables)), live.network)
    }

    /// The headers of an answer, whether it answers by default, and whether it does for a policy that takes stale data.
    private static let lifetimes: [([String: String], Bool, Bool)] = [
        ([:], false, true), (["Cache-Control": "max-age=0"], false, true),
        (["Cache-Control": "Max-Age=60, no-cache"], false, true), (["Cache-Control": "no-store"], false, false),
        (["Cache-Control": "max-age=3600", "Age": "3600"], false, true),
        (["Cache-Control": "private, max-age=3600", "Date": "Wed, 21 Oct 2015 07:28:00 GMT"], true, true),
        (["Expires": "Wed, 21 Oct 2099 07:28:00 GMT"], true, true), (["Expires": "0"], false, true),
        (["Cache-Control": "max-age=3600", "Vary": "*"], false, false),
    ]

    @Test(.stubs(), arguments: ClientDoor.allCases, lifetimes)
    func theHeadersSayHowLongAnAnswerServes(door: ClientDoor, lifetime: ([String: String], Bool, Bool)) async throws {
        let (network, session) = (try StubNetwork.current, session(door))
        try network.stub(.get("/a").text("warm").headers(lifetime.0))
        #expect(await session.fetch(request()) == "200 warm")
        try network.stub(Rule.offline)
        #expect((await session.fetch(request()) == "200 warm") == lifetime.1)
        #expect((await session.fetch(request(.returnCacheDataElseLoad)) == "200 warm") == lifetime.2)
    }

    @Test(.stubs(), arguments: ClientDoor.allCases)
    func theAppFillsReadsAndEmptiesItsCache(door: ClientDoor) async throws {
        let (session, request) = (session(door), request(.returnCacheDataElseLoad))
        try StubNetwork.current.stub(fresh)
        let response = try #require(
            HTTPURLResponse(url: server.url("/a"), statusCode: 200, httpVersion: nil, headerFields: nil))
        cache.storeCachedResponse(CachedURLResponse(response: response, data: Data("own".utf8)), for: request)
        #expect(await session.fetch(request) == "200 own")
        ((session as? URLSession)?.configuration.urlCache ?? cache)?.removeAllCachedResponses()
        #expect(await session.fetch(request) == "200 warm")
        #expect(cache.cachedResponse(for: request)?.data == Data("warm".utf8))
        #expect(cache.cachedResponse(for: request)?.storagePolicy == .allowedInMemoryOnly)
    }

    @Test(.stubs(), arguments: ClientDoor.allCases)
    func anotherVariantAWriteAndABrokenAnswerAreNotServed(door: ClientDoor) async throws {
        let (network, session, url) = (try StubNetwork.current, session(door), server.origin + "/a")
        try network.stub(fresh.header("Vary", "X-User"), .put("/a"))
        for user in ["a", "a", "b", "b"] { _ = await session.fetch(url, headers: ["X-User": user]) }
        #expect(network.journal.count == 2)
        _ = await session.fetch("PUT " + url, body: "x")
        try network.stub(fresh.chunk("cut").error(.networkConnectionLost))
        for _ in 1...2 { #expect(await session.fetch(url, headers: ["X-User": "b"]) == "networkConnectionLost") }
    }

    @Test(arguments: ClientDoor.allCases)
    func aStubsAnswerServesInnerScopesAndNoOtherTest(door: ClientDoor) async throws {
        try await withStubs([fresh]) { _ in
            #expect(await session(door).fetch(request()) == "200 warm")
            try await withStubs(Stubs { Rule.offline }) { _ in
                let answer = await session(door).fetch(request())
                #expect(answer == "200 warm")
            }
        }
        try await withStubs([.get("/a").text("other")]) { _ in
            let answer = await session(door).fetch(request(.returnCacheDataElseLoad))
            #expect(answer == "200 other")
        }
    }

    #if os(Linux)
    @Test func aSessionWithACacheStillSeesTheScopeOfItsTask() async throws {
        let session = session(.concrete)
        try await withStubs([fresh]) { _ in
            let answer = await session.fetch(request())
            #expect(answer == "200 warm")
        }
    }
    #endif

    @Test(.stubs(), arguments: ClientDoor.allCases, [true, false])
    func noCacheOfFoundationsHidesAChangedStub(door: ClientDoor, isShared: Bool) async throws {
        let configuration: URLSessionConfiguration = isShared ? .default : .ephemeral
        let session = door.session(configuration)
        for text in ["old", "new"] {
            try StubNetwork.current.stub(fresh.text(text))
            #expect(await session.fetch(request(.returnCacheDataElseLoad)) == "200 \(text)")
        }
        #expect(configuration.urlCache?.cachedResponse(for: request()) == nil)
    }
}
