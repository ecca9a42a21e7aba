import SeedbedXCTest

final class PostLoadingXCTests: XCTestCase {
    func testLoadsAnEmptyFeed() async throws {
        let network = try useStubs([.get("/posts").json("[]")])
        _ = try await loadPosts()
        try network.verify(.get("/posts"))
    }
}
