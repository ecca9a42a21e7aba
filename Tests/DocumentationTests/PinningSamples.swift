import SeedbedTesting
import TestSupport

@Test(.stubs(recording: "posts.json")) func showsThePosts() async throws {
    #expect(try await PostAPI().posts().first?.title == "Hello")
}

func recordingBesideAStub() -> Stubs {
    Stubs {
        Stubs(recording: "checkout.json")
        Stub.post("/pay").status(201)  // It never reaches the real server.
    }
}

@Test(.stubs(accountStubs)) func pinsTheSignIn() async throws {
    let network = try StubNetwork.current
    _ = await Config.urlSession.fetch(
        "POST https://api.example.com/login", body: #"{"password": "right", "name": "ann"}"#,
        headers: ["Content-Type": "application/json"])
    #expect(
        network.transcript == """
            POST https://api.example.com/login
              Content-Type: application/json

              {
                "name": "ann",
                "password": "<secret>"
              }
            """)
    try network.verify(.post("/login").matching(json: ["name": "ann", "password": "right"], exactly: true))
}

/// It only has to compile.
private func checkUpload(network: StubNetwork, bytes: Data) async throws {
    let request = try await network.waitForRequest(.post("/avatar"))
    let photo = try #require(request.part("photo"))
    #expect(photo.fileName == "me.png" && photo.mediaType == "image/png" && photo.data == bytes)
}

@Test func oneFieldOfABodyChanges() async throws {
    let home = #"{"posts": [{"kind": "text"}], "next": "a"}"#
    let stub = Stub.get("/home").json(home).changing(["posts[0].kind": "poll", "next": nil])
    let answer = try await withStubs(stub) { await Config.urlSession.fetch("https://api.example.com/home") }
    #expect(answer == #"200 {"posts":[{"kind":"poll"}],"next":null}"#)
}
