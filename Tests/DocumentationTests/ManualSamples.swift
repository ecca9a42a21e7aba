import SeedbedTesting

func checkForDrift(token: String) async throws {
    let check = DriftCheck(try Stubs(file: "feed.json"), headers: ["Authorization": "Bearer \(token)"])
    try await check.verify()
}

let faultyStubs = Stubs {
    Stub.get("/busy").status(503).header("Retry-After", "1")
    Stub.get("/down").error(.cannotConnectToHost)
    Stub.get("/slow").json("[]").delay(.seconds(2))
    Stub.get("/never").hang()
    Stub.get("/photo").data(Data(count: 100_000)).bytesPerSecond(20_000)
    Stub.get("/cut").chunk("[1, 2").error(.networkConnectionLost)
    Stub.get("/events").event("one").event("two", name: "tick", after: .milliseconds(500))
    Stub.get("/old").redirect(to: "/new", status: 301)
    Stub.get("/real").network()
}

@Test func showsANewPost() async throws {
    let stubs = Stubs([.get("/posts").json("[]"), .post("/posts").status(201)], unmatched: .fail)
    try await Launcher(product: "feed", stubs: stubs).live { app, network in
        try await app.type("post Hello")
        let request = try await network.waitForRequest(.post("/posts"))
        #expect(try request.decode([String: String].self) == ["title": "Hello"])

        try network.stub(.get("/posts").json([Post(id: 1, title: "Hello")]))
        try await app.type("refresh")
        try await app.waitForOutput("#1 Hello")
    }
}

@Suite(PatientTrait())
struct HeldResponseSamples {
    @Test(.stubs()) func answersWithCodeOnceReleased() async throws {
        let gate = ResponseGate()
        let network = try StubNetwork.current
        try network.stub(
            .get("/posts/{id}").held(by: gate).respond { request in
                .json(Post(id: 7, title: "Post \(request.pathParameters["id"] ?? "")"))
            })
        async let post = HTTPClient().get(URL(string: "https://api.example.com/posts/7")!, as: Post.self)
        try await network.waitForRequest(.get("/posts/7"))
        // The app is loading now.
        gate.release()
        #expect(try await post.title == "Post 7")
    }
}

let matchingStubs = Stubs {
    Stub.get("https://api.example.com/posts?page=2").json("[]")
    Stub.get("/posts/{id}").status(404)
    Stub.route("https://*.example.com/images/**").status(204)
    Stub.post("/posts").matching(json: ["title": "Hi"]).matching(header: "Authorization").status(201)
    Stub.post("/graphql").matching(graphQL: "Feed").json(#"{"data": {}}"#)
}

let statefulStubs = Stubs {
    Stub.post("/posts").status(500).then(.status(201).setting("posted"))
    Stub.get("/posts").json("[]")
    Stub.get("/posts").when("posted").json([Post(id: 1, title: "Hello")])
}

struct APIClient {
    static let pinned = URLSession(configuration: .default)

    let own = Config.urlSession(fallback: pinned)
    let concrete = URLSession(configuration: Config.sessionConfiguration(.ephemeral))
}

func recordTheFeed() async throws {
    try await withStubs(Stubs(unmatched: .network)) { network in
        _ = try await loadPosts()
        try network.saveRecording(to: "feed.json", ifExists: .replace, redaction: Redaction(adding: ["email"]))
    }
}

func prepareNetworking() {
    #if STAGING
    Config.allowSeedsInRelease()
    #endif
}

func loadPosts() async throws -> Data {
    let url = URL(string: "https://api.example.com/posts")!
    return try await Config.urlSession.data(from: url).0
}

@Test func servesAnyClient() async throws {
    let server = try StubServer([.get("https://api.example.com/posts").json("[]")])
    defer { server.stop() }
    let (data, _) = try await URLSession.shared.data(from: server.url.appendingPathComponent("posts"))
    #expect(data == Data("[]".utf8))
    try server.network.verify(.get("/posts"))
}

@Test func reportsAServerError() async throws {
    let stubs = Stubs([.get("/posts").status(500)], unmatched: .fail)
    let result = try await Launcher(product: "feed", stubs: stubs).run()
    #expect(result.output.contains("The server answered 500."))
}

@Test func logsIn() async throws {
    let stubs = Stubs([.get("/posts").json("[]"), .post("/login")], unmatched: .fail)
    try await Launcher(product: "feed", stubs: stubs).drive { app in
        try await app.type("login demo")
        try await app.waitForOutput("Logged in as demo.")
    }
}

@Suite(.stubs([.get("/posts").json("[]")]))
struct PostLoadingTests {
    @Test func loadsAnEmptyFeed() async throws {
        #expect(try await loadPosts() == Data("[]".utf8))
        try StubNetwork.current.verify(.get("/posts"))
    }

    @Test(.stubs([.offline()])) func failsOffline() async {
        await #expect(throws: URLError.self) { try await loadPosts() }
    }

    @Test func takesAClosureScopeToo() async throws {
        let posts = try await withStubs([.get("/posts").json("[1]")]) { _ in try await loadPosts() }
        #expect(posts == Data("[1]".utf8))
    }
}

func delegateClassName() -> String {
    Config.mode == .unitTesting ? "InertAppDelegate" : "AppDelegate"
}

@Test func startsItsTask() {
    let session = MockURLSession()
    session.nextData = Data("[]".utf8)
    HTTPClient(session: session).get(URL(string: "https://api.example.com/posts")!) { data, _ in
        #expect(data == Data("[]".utf8))
    }
    #expect(session.nextDataTask.resumeWasCalled)
    #expect(session.lastURL?.path == "/posts")
}
