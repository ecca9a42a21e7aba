import SeedbedXCTest

/// XCTest on Linux traps if it finds a synchronous `@MainActor` test, so these classes are local, and run by hand.
final class UITestSamples: XCTestCase {
    func testTheSamplesPass() {
        nonisolated final class PostUITests: XCTestCase {
            @MainActor func testShowsThePosts() throws {
                let app = XCUIApplication()
                let network = try serveLive(stubs, to: app)
                app.launch()
                XCTAssert(app.staticTexts["#1 Hello"].waitForExistence(timeout: 5))
                try network.verify(.get("/posts"))
            }
        }

        final class FeedUITests: XCTestCase {
            @MainActor
            func testShowsThePosts() throws {
                let app = XCUIApplication()
                try app.seed(stubs)
                app.launch()
                XCTAssert(app.staticTexts["#1 Hello"].waitForExistence(timeout: 5))
            }
        }

        #if os(Linux)
        func passes<Case: XCTestCase>(_: Case.Type, _ test: @escaping @MainActor (Case) throws -> Void) -> Bool {
            let sample = Case(name: "sample") { running in
                nonisolated(unsafe) let running = running as? Case
                try MainActor.assumeIsolated { try running.map(test) }
            }
            sample.run()
            return sample.testRun?.hasSucceeded == true
        }
        XCTAssert(passes(FeedUITests.self) { try $0.testShowsThePosts() })
        XCTAssert(passes(PostUITests.self) { try $0.testShowsThePosts() })
        #endif
    }
}
