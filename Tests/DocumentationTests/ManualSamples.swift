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
    Stub.get("/broken").malformedJSON("{")
    Stub.get("/photo").data(Data(count: 100_000)).bytesPerSecond(20_000)
    Stub.get("/cut").chunk("[1, 2").error(.networkConnectionLost)
    Stub.get("/events").event("one").event("two", name: "tick", after: .milliseconds(500))
    Stub.get("/old").redirect(to: "/new", status: 301)
    Stub.get("/real").network()
}

@Test func showsANewPost() async throws {
    try await Launcher(product: "feed", stubs: stubs).live { app, network in
        try await app.type("post Hello")
        let request = try await network.waitForRequest(.post("/posts"))
        #expect(try request.decode([String: String].self) == ["title": "Hello"])

        try network.stub(.get("/posts").json([Post(id: 2, title: "News")]))
        try await app.type("refresh")
        try await app.waitForOutput("#2 News")
    }
}

@Suite(PatientTrait())
struct HeldResponseSamples {
    @Test(.stubs()) @MainActor func answersWithCodeOnceReleased() async throws {
        let gate = ResponseGate()
        let network = try StubNetwork.current
        try network.stub(
            .get("/posts/{id}").held(by: gate).respond { @MainActor request in
                .json(Post(id: 7, title: "Post \(request.pathParameters["id"] ?? "")"))
            })
        async let body = HTTPClient().get(URL(string: "https://api.example.com/posts/7")!)
        try await network.waitForRequest(.get("/posts/7"))
        // The app is loading now.
        gate.release()
        let post = try JSONDecoder().decode(Post.self, from: await body)
        #expect(post.title == "Post 7")
    }
}

let matchingStubs = Stubs {
    Stub.get("https://api.example.com/posts?page=2").json("[]")
    Stub.get("/posts/{id}").status(404)
    Stub.route("https://*.example.com/images/**").status(204)
    Stub.post("/posts").matching(json: ["title": "Hi"]).matching(header: "Authorization").status(201)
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
        _ = try await PostAPI().posts()
        try network.saveRecording(to: "feed.json", ifExists: .replace, redaction: Redaction(adding: ["email"]))
    }
}

func prepareNetworking() {
    #if STAGING
    Config.allowSeedsInRelease()
    #endif
}

@Test func servesAnyClient() async throws {
    let server = try StubServer(Stubs { Stub.get("https://api.example.com/posts").json("[]") })
    defer { server.stop() }
    let (data, _) = try await URLSession.shared.data(from: server.url.appendingPathComponent("posts"))
    #expect(data == Data("[]".utf8))
    try server.network.verify(.get("/posts"))
}

@Test func reportsAServerError() async throws {
    let stubs = Stubs { Stub.get("/posts").status(500) }
    let result = try await Launcher(product: "feed", stubs: stubs).run()
    #expect(result.output.contains("The server answered 500."))
}

@Suite(.stubs(stubs))
struct PostLoadingTests {
    @Test func loadsThePosts() async throws {
        #expect(try await PostAPI().posts().count == 1)
        try StubNetwork.current.verify(.get("/posts"))
    }

    @Test(.stubs { Rule.offline }) func failsOffline() async {
        await #expect(throws: URLError.self) { try await PostAPI().posts() }
    }
}

func delegateClassName() -> String {
    Config.mode == .unitTesting ? "InertAppDelegate" : "AppDelegate"
}
