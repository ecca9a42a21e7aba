import SeedbedXCTest
import TestSupport

struct Post: Codable {
    let id: Int
    let title: String
}

/// Lets the XCUITest samples run, with the sample app's lines of output as its texts.
@MainActor
final class XCUIApplication: LaunchTarget {
    struct Texts {
        let lines: [String]

        subscript(text: String) -> Texts { Texts(lines: lines.filter { $0 == text }) }
        func waitForExistence(timeout: Double) -> Bool { !lines.isEmpty }
    }

    var launchArguments: [String] = []
    var launchEnvironment: [String: String] = [:]
    private(set) var staticTexts = Texts(lines: [])

    func launch() {
        let launcher = Launcher(product: "feed", arguments: launchArguments, environment: launchEnvironment).patient
        do {
            staticTexts = Texts(lines: try launcher.runBlocking().pieces("\n"))
        } catch {
            XCTFail("\(error)")
        }
    }
}
