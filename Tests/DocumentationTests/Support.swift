import SeedbedXCTest

struct Post: Codable {
    let id: Int
    let title: String
}

#if !canImport(Darwin)
/// Lets the XCUITest samples compile.
@MainActor
final class XCUIApplication: LaunchTarget {
    var launchArguments: [String] = []
    var launchEnvironment: [String: String] = [:]

    func launch() {}
}
#endif
