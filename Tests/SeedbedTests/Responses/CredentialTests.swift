import SeedbedTesting
import TestSupport

/// Which cookies and credentials a request carries, by each platform's habits.
@Suite(.serialized, .stubs([.get("/echo?*").respond { .text($0.header($0.query("name") ?? "") ?? "-") }]))
struct CredentialTests {
    let server: RealServer
    let other: RealServer

    init() throws { (server, other) = (try RealServer(), try RealServer()) }

    private var cookieEcho: String { server.origin + "/echo?name=Cookie" }

    @Test(arguments: ClientDoor.allCases)
    func cookiesGoByPathLengthAndThenByAge(door: ClientDoor) async throws {
        let stub = ["z=1", "m=1; Path=/echo", "a=1", "z=2"].reduce(Stub.get("/set")) { $0.header("Set-Cookie", $1) }
        try StubNetwork.current.stub(stub)
        let session = door.session()
        _ = await session.fetch(server.origin + "/set")
        #expect(await session.fetch(cookieEcho) == "200 m=1; z=2; a=1")
    }

    @Test(arguments: ClientDoor.allCases)
    func theAppsOwnCookieGoesToAnyHost(door: ClientDoor) async throws {
        try StubNetwork.current.stub(.get("/set").header("Set-Cookie", "id=1"))
        let session = door.session()
        _ = await session.fetch("http://localhost:\(server.port)/set")
        #expect(await session.fetch(cookieEcho, headers: ["Cookie": "id=1"]) == "200 id=1")
    }

    @Test(arguments: ClientDoor.allCases, ["Authorization", "Proxy-Authorization", "Cookie"])
    func anAdditionalCredentialStaysInItsOrigin(door: ClientDoor, name: String) async throws {
        try StubNetwork.current.stub(
            .get("/near").redirect(to: "/echo?name=\(name)"),
            .get("/far").redirect(to: "\(other.origin)/echo?name=\(name)"),
            .get("/out").redirect(to: other.origin + "/real"), .get("/real").network())
        let configuration = URLSessionConfiguration.ephemeral
        configuration.httpAdditionalHeaders = [name: "a=1"]
        let session = door.session(configuration)
        #expect(await session.fetch(server.origin + "/near") == "200 a=1")
        #expect(await session.fetch(server.origin + "/far") == "200 -")
        #expect(await session.fetch(server.origin + "/out") == "200 real")
        #expect(other.requests.map { $0.headers[name.lowercased()] ?? "" } == [""])
    }

    @Test func thePlatformsHabitsHold() async throws {
        let (authorization, cookie) = SessionHabits.current == .apple ? ("-", "own=1") : ("Bearer t", "own=1; stored=1")
        try StubNetwork.current.stub(
            .get("/a").redirect(to: "/echo?name=Authorization").header("Set-Cookie", "stored=1"))
        let session = ClientDoor.direct.session()
        let redirected = await session.fetch(server.origin + "/a", headers: ["Authorization": "Bearer t"])
        #expect(redirected == "200 " + authorization)
        #expect(await session.fetch(cookieEcho, headers: ["Cookie": "own=1"]) == "200 " + cookie)
    }

    @Test func chunksOfNoStatedTypeAreNotSniffedOnApplesPlatforms() async throws {
        try StubNetwork.current.stub(
            .get("/implied").chunk("a"), .get("/stated").header("Content-Type", "text/plain").chunk("a").chunk("b"))
        let session = ClientDoor.direct.session()
        let implied = try await session.data(from: server.url("/implied")).1 as? HTTPURLResponse
        let option = implied?.value(forHTTPHeaderField: "X-Content-Type-Options")
        #expect(option == (SessionHabits.current == .apple ? "nosniff" : nil))
        #expect(await session.fetch(server.origin + "/stated") == "200 ab")
    }
}
