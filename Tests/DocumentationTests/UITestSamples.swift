import SeedbedXCTest

/// XCTest on Linux traps if it finds a synchronous `@MainActor` test, so these classes are local, and run by hand.
final class UITestSamples: XCTestCase {
    func testTheSamplesPass() {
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
        XCTAssert(passes(LiveUITests.self) { try $0.testLoadsTheFeedOnce() })
        #endif
    }
}
