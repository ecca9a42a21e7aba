import SeedbedTesting

/// The sample app's live feed, which comes over a WebSocket.
struct LiveFeedTests {
    private let url = "wss://api.example.com/live"
    private let api: OpenAPI

    init() throws { api = try OpenAPI("../../Samples/Feed/openapi.yaml") }

    private func feed(_ socket: Stub) -> Launcher {
        let stubs = Stubs([.get("/posts").json([Post(id: 1, title: "Hello")]), socket], unmatched: .fail)
        return Launcher(
            product: "feed", stubs: stubs.checked(against: api), environment: ["FEED_API": "https://api.example.com"])
    }

    @Test func showsPostsUntilTheServerCloses() async throws {
        try await feed(.socket(url).send(.json(Post(id: 2, title: "New"))).send("no post").close()).drive { app in
            try await app.type("live")
            try await app.waitForOutput("#2 New\nThe live feed has ended.\n")
        }
    }

    @Test func reconnectsAndAsksForWhatItMissed() async throws {
        try await feed(.socket(url).then(.status(503)).then(.socket)).live { app, network in
            try await app.type("live")
            let first = try await network.waitForSocket(url, timeout: .seconds(30))
            try await first.waitForMessage(.json(["after": 1]))
            try first.send(.json(Post(id: 2, title: "Before")))
            try first.drop()
            try await app.waitForOutput("#2 Before\nReconnecting…\n")

            let second = try await network.waitForSocket(url, count: 2)
            try await second.waitForMessage(.json(["after": 2]))
            try second.send(.json(Post(id: 3, title: "After")))
            try await app.waitForOutput("#3 After")
            try network.verify(.socket(url), count: 3)
        }
    }

    @Test func givesUpOnAServerThatRefuses() async throws {
        try await feed(.socket(url).error(.notConnectedToInternet)).live { app, network in
            try await app.type("live")
            try await app.waitForOutput("Error: could not follow the feed. You are offline.")
            try network.verify(.socket(url), count: 5)
        }
    }
}
