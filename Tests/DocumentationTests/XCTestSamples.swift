import SeedbedXCTest

final class LiveUITests: XCTestCase {
    @MainActor
    func loadsTheFeedOnce() throws {
        let app = XCUIApplication()
        let network = try serveLive([.get("/posts").json("[]")], to: app)
        app.launch()
        try network.waitForRequest(.get("/posts"))
        try network.verify(.get("/posts"), count: 1)
    }
}

final class FeedUITests: XCTestCase {
    @MainActor
    func showsThePosts() throws {
        let app = XCUIApplication()
        try app.seed(
            Stubs(unmatched: .fail) {
                Stub.get("https://api.example.com/posts").json([Post(id: 1, title: "Hello")])
            })
        app.launch()
    }
}

final class PostLoadingXCTests: XCTestCase {
    func testLoadsAnEmptyFeed() async throws {
        let network = try useStubs([.get("/posts").json("[]")])
        _ = try await loadPosts()
        try network.verify(.get("/posts"))
    }
}
