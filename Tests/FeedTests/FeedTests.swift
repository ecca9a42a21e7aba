import SeedbedTesting

struct Post: Codable, Equatable {
    var id = 1
    let title: String
}

/// The sample app's tests. With `unmatched: .fail`, no request can reach a real server.
///
/// Each runs under the sample's spec, so it fails if a stub or one of the app's requests breaks that.
struct FeedTests {
    private let api: OpenAPI

    init() throws { api = try OpenAPI("../../Samples/Feed/openapi.yaml") }

    private func feed(@StubsBuilder _ stubs: () throws -> Stubs) rethrows -> Launcher {
        Launcher(
            product: "feed", stubs: try Stubs(unmatched: .fail, stubs).checked(against: api),
            environment: ["FEED_API": "https://api.example.com"]
        )
    }

    @Test func showsThePosts() async throws {
        let result = try await feed {
            Stub.get("https://api.example.com/posts").json([Post(id: 1, title: "Hello"), Post(id: 2, title: "Again")])
        }.run()
        #expect(result.output == "Loading…\n#1 Hello\n#2 Again\n")
        #expect(result.status == 0)
    }

    @Test(arguments: ["--help", "-h"]) func printsHelpAndMakesNoRequest(flag: String) async throws {
        let result = try await Launcher(product: "feed", stubs: Stubs(unmatched: .fail), arguments: [flag]).run()
        #expect(result.output.hasPrefix("Usage: feed"))
        #expect(result.misses == [])
        #expect(result.status == 0)
    }

    @Test func worksAgainstTheSpecAlone() async throws {
        let result = try await feed { try Stubs(openAPI: api) }.run(input: "login demo\npost Hi\n")
        #expect(result.output == "Loading…\n#1 Hello\n#2 Again\nLogged in as demo.\nPosted.\n")
    }

    @Test func showsAnEmptyState() async throws {
        #expect(try await feed { Stub.get("/posts").json("[]") }.run().output == "Loading…\nNo posts yet.\n")
    }

    @Test(arguments: [
        (Stub.get("/posts").status(404).ignoringSpec(), "The server answered 404."),
        (Stub.get("/posts").status(500), "The server answered 500."),
        (Stub.get("/posts").text("<html>").ignoringSpec(), "The server's answer is not a list of posts."),
        (Stub.get("/posts").error(.notConnectedToInternet), "You are offline."),
    ])
    func explainsAFailure(stub: Stub, reason: String) async throws {
        #expect(try await feed { stub }.run().output == "Loading…\nError: could not load the feed. \(reason)\n")
    }

    @Test func aPostCanBeTriedAgain() async throws {
        try await feed {
            Stub.get("/posts").json("[]")
            Stub.post("/posts").status(500).then(.status(201).setting("posted"))
            Stub.get("/posts").when("posted").json([Post(title: "Hello")])
        }.drive { app in
            try await app.type("post Hello")
            try await app.waitForOutput("could not post")
            try await app.type("post Hello")
            try await app.waitForOutput("Posted.")
            try await app.type("refresh")
            try await app.waitForOutput("#1 Hello")
            try await app.type("quit")
            #expect(try await app.finish().status == 0)
        }
    }

    @Test func sendsTheTokenOfItsLogin() async throws {
        let result = try await feed {
            Stub.get("/posts").status(401)
            Stub.post("/login").matching(json: ["name": "demo"]).json(["token": "t-1"])
            Stub.get("/posts").matching(header: "Authorization", "Bearer t-1").json([Post(title: "Mine")])
        }.run(input: "login demo\nrefresh\n")
        #expect(result.output.hasSuffix("Logged in as demo.\nLoading…\n#1 Mine\n"))
    }

    @Test func showsANewPostAfterARefresh() async throws {
        try await feed {
            Stub.get("/posts").json("[]")
            Stub.post("/posts").status(201)
        }.live { app, network in
            try await app.waitForOutput("No posts yet.")
            try await app.type("post Hello")
            let request = try await network.waitForRequest(.post("/posts"))
            #expect(try request.decode([String: String].self) == ["title": "Hello"])

            try network.stub(.get("/posts").json([Post(title: "Hello")]))
            try await app.type("refresh")
            try await app.waitForOutput("#1 Hello")
            try network.verify(inOrder: [.get("/posts"), .post("/posts"), .get("/posts")])
        }
    }

    @Test func showsThatItIsLoading() async throws {
        let gate = ResponseGate()
        try await feed { Stub.get("/posts").json([Post(title: "Hello")]).held(by: gate) }.live { app, network in
            try await app.waitForOutput("Loading…")
            try await network.waitForRequest(.get("/posts"))
            #expect(app.output == "Loading…\n")
            gate.release()
            try await app.waitForOutput("#1 Hello")
        }
    }

    @Test func worksAgainstAFakeBackEnd() async throws {
        actor BackEnd {
            var posts: [Post] = []
            func add(_ title: String) { posts.append(Post(id: posts.count + 1, title: title)) }
        }
        let backEnd = BackEnd()
        try await feed {
            Stub.get("/posts").respond { _ in .json(await backEnd.posts) }
            Stub.post("/posts").respond { request in
                await backEnd.add(try request.decode([String: String].self)["title"] ?? "")
                return .status(201)
            }
        }.live { app, _ in
            for line in ["post One", "post Two", "refresh"] { try await app.type(line) }
            try await app.waitForOutput("#1 One\n#2 Two")
        }
    }
}
