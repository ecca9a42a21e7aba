import SeedbedXCTest

final class EachFailureUITests: XCTestCase {
    @MainActor
    func testOffersToReloadAfterEachFailure() throws {
        let app = XCUIApplication()
        try withEachFailure(todoStubs, in: app) { _, failure in
            app.launch()
            // After a 401 the app gets a new token by itself.
            if let failure, failure.kind != .unauthorized {
                guard app.buttons["Reload"].waitForExistence(timeout: 10) else { return XCTFail("No way to reload.") }
                app.buttons["Reload"].tap()
            }
            XCTAssert(app.buttons["Buy milk"].waitForExistence(timeout: 10))
        }
    }

    @MainActor
    func testShowsNoErrorWhateverTheServerSends() throws {
        let app = XCUIApplication()
        try withEachVariation(todoStubs, in: app) { network, variation in
            app.launch()
            try network.waitForRequest(.get("/todos"))
            XCTAssertFalse(app.buttons["Reload"].waitForExistence(timeout: 2))
            if variation == nil { XCTAssert(app.buttons["Buy milk"].waitForExistence(timeout: 10)) }
        }
    }
}
