import SeedbedTesting
import TestSupport

struct PageFrameTests {
    @Test func theEmbeddedPageIsThatOfItsFiles() async throws {
        let folder = URL(fileURLWithPath: #filePath + "/../../../Sources/SeedbedReports/Page").standardized.path
        let scratch = try Scratch()
        let result = try await Launcher.command([folder + "/Web/embed", scratch["frame"]]).run()
        #expect(result.errorOutput == "")
        let isCurrent = try readFile(at: scratch["frame"]) == readFile(at: folder + "/PageFrame.swift")
        #expect(isCurrent, "Run \(folder)/Web/embed.")
    }
}
