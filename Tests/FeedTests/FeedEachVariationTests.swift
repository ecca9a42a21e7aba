import SeedbedTesting

struct FeedEachVariationTests {
    @Test func copesWithWhateverItsSpecAllows() async throws {
        let stubs = try Stubs(openAPI: "../../Samples/Feed/openapi.yaml")
        var feed = Launcher(product: "feed", stubs: stubs, environment: ["FEED_API": "https://api.example.com"])
        feed.timeout = .seconds(300)
        try await withEachVariation(feed) { app, _, variation in
            try await app.type("login ann\npost Hi")
            let result = try await app.finish()
            #expect(result.status == 0 && result.output.contains("Posted.") && !result.output.contains("Error"))
            if variation == nil { #expect(result.output.contains("#1 Hello")) }
        }
    }
}
