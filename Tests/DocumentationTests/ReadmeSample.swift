import SeedbedTesting

@Test func aFailedPostCanBeTriedAgain() async throws {
    let stubs = Stubs(unmatched: .fail) {
        Stub.get("/posts").json("[]")
        Stub.post("/posts").status(500).then(.status(201))
    }
    try await Launcher(product: "feed", stubs: stubs).live { app, network in
        try await app.type("post Hello")
        try await app.waitForOutput("The server answered 500.")
        try await app.type("post Hello")
        try await app.waitForOutput("Posted.")
        try network.verify(.post("/posts").matching(json: ["title": "Hello"]), count: 2)
    }
}
