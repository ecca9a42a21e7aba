import SeedbedXCTest

final class LiveUITests: XCTestCase {
    @MainActor
    func testLoadsTheFeedOnce() throws {
        let app = XCUIApplication()
        let network = try serveLive(Stubs([.get("/posts").json("[]")], unmatched: .fail), to: app)
        app.launch()
        try network.waitForRequest(.get("/posts"))
        try network.verify(.get("/posts"), count: 1)
    }
}

final class FeedUITests: XCTestCase {
    @MainActor
    func testShowsThePosts() throws {
        let app = XCUIApplication()
        try app.seed(
            Stubs(unmatched: .fail) {
                Stub.get("https://api.example.com/posts").json([Post(id: 1, title: "Hello")])
            })
        app.launch()
        XCTAssert(app.staticTexts["#1 Hello"].waitForExistence(timeout: 5))
    }
}

final class PostLoadingXCTests: XCTestCase {
    func testLoadsAnEmptyFeed() async throws {
        let network = try useStubs([.get("/posts").json("[]")])
        _ = try await loadPosts()
        try network.verify(.get("/posts"))
    }
}
