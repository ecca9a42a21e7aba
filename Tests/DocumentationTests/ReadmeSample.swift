import SeedbedDemo
import SeedbedTesting  // And @testable import MyApp.

let stubs = Stubs {
    Stub.get("/posts").json([Post(id: 1, title: "Hello")])
    Stub.post("/posts").status(500).then(.status(201))
}

@Test @MainActor func loadsPostsUntilOffline() async throws {
    try await withStubs(stubs) { network in
        let posts = try await PostAPI().posts()
        #expect(posts.first?.title == "Hello")
        try network.verify(.get("/posts"))  // Exactly one such request.
        try network.stub(Rule.offline)
        await #expect(throws: URLError.self) { try await PostAPI().posts() }
    }
}

@Test func showsAFailedPost() async throws {
    try await Launcher(product: "feed", stubs: stubs).live { app, network in
        try await app.type("post Hi")
        try await app.waitForOutput("The server answered 500.")  // The app must flush: fflush(nil) after print.
        try network.verify(.post("/posts").matching(json: ["title": "Hi"]))
    }
}

// The README's common calls only have to compile.
let commonStubs = Stubs {
    Stub.get("/users/{id}").json(["id": 1, "name": "Ann"]).header("ETag", "1")  // Also put, patch and delete.
    Stub.get("/users").matching(query: ["page": 2]).file("users.json")  // The file is beside the test's source.
    Stub.get("/me").matching(header: "Authorization", "Bearer old").status(401).text("Expired")
    Stub.post("/login").matching(json: ["password": "right"]).delay(.seconds(2)).status(204)
    Stub.get("/slow").error(.timedOut)  // Or .hang(), which never answers.
    Stub.put("/users/{id}").respond { request in .text(request.pathParameters["id"] ?? "") }
    Rule.get("/users").status(503).times(2)  // A rule goes before every stub. Rule.all is for any request.
}

@MainActor func commonChecks(network: StubNetwork) async throws {
    let outage = try network.stub(.get("/posts").status(500))  // It overrides the earlier stubs.
    network.remove(outage)
    let request = try await network.waitForRequest(.post("/posts"))
    #expect(try request.decode(Post.self).title == "Hi" && request.header("Authorization") != nil)
    #expect(try network.requests(matching: .get("/posts")).count == 2)
    try network.verify(.post("/posts").matching(json: ["title": "Hi"]), count: 2)
    try network.verifyNever(.delete("/posts/1"))
}

/// The calls that the README shows outside its Swift samples.
private func otherCalls(network: StubNetwork) async throws {
    let posts = StubCollection("/posts", items: [Post(id: 1, title: "Hello")])
    _ = Stubs { posts }
    _ = try network.items(in: posts).all
    _ = try [Stubs(file: "feed.json"), Stubs(openAPI: "api.yaml")]
    _ = try await Launcher(product: "feed", stubs: stubs).run().output
    _ = try PostAPI(session: stubs.session())
}
