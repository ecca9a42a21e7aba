import SeedbedTesting  // And @testable import MyApp.

let stubs = Stubs {
    Stub.get("/posts").json([Post(id: 1, title: "Hello")])
    Stub.post("/posts").status(500).then(.status(201))
}

@Test @MainActor func loadsPostsUntilOffline() async throws {
    try await withStubs(stubs) { network in
        let posts = try await PostAPI().posts()
        #expect(posts.first?.title == "Hello")
        try network.verify(.get("/posts"), count: 1)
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

/// The calls in the README's table, which only have to compile.
private func tableOfCalls(network: StubNetwork) async throws {
    _ = Stubs {
        Stub.put("/posts/{id}").matching(header: "X-Key", "1").json(["id": 1]).header("ETag", "1").delay(.seconds(2))
        Stub.get("/posts").matching(query: ["page": 2]).text("Hi").file("a.json").error(.timedOut).hang()
        Stub.post("/graphql").matching(graphQL: "Feed").event("token").respond { request in .status(201) }
        Stub.socket("/chat").send("hello")
    }
    try network.stub(.get("/posts").status(500))
    try await network.waitForRequest(.post("/posts"))
    try network.verifyNever(.delete("/posts/1"))
    _ = try network.requests(matching: .get("/posts"))
    _ = try [Stubs(file: "feed.json"), Stubs(openAPI: "api.yaml")]
    _ = try await Launcher(product: "feed", stubs: stubs).run().output
    _ = try StubServer(stubs)
}
