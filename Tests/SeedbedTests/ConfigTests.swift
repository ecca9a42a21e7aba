import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct ConfigTests {
    private func launch(_ arguments: [String], allowsSeeds: Bool = true, _ environment: [String: String] = [:])
        -> Launch
    {
        Launch(arguments: arguments, allowsSeeds: allowsSeeds, environment: environment)
    }

    @Test func theModeComesFromTheArgumentsAndTheEnvironment() {
        #expect(launch(["App"]).mode == .production)
        #expect(launch(["UI-TESTING"]).mode == .production)
        #expect(launch(["App", "UI-TESTING"]).mode == .uiTesting)
        #expect(launch(["App"], ["XCTestConfigurationFilePath": ""]).mode == .unitTesting)
        #expect(Config.mode == .unitTesting)
    }

    @Test(arguments: [(["App"], true), (["App", "UI-TESTING"], false)])
    func seedsAreNotReadUnlessTheFlagIsObeyed(arguments: [String], allowsSeeds: Bool) {
        let launch = Launch(arguments: arguments, allowsSeeds: allowsSeeds, environment: ["SEEDBED_STUBS": "broken"])
        #expect(!launch.warnings.contains { $0.contains("SEEDBED_STUBS") })
        #expect(launch.mode == .production)
    }

    @Test func aReleaseBuildNamesTheWayOut() {
        #expect(
            launch(["App", "UI-TESTING"], allowsSeeds: false).warnings == [
                "this is a release build, so UI-TESTING and all seeds are ignored; to obey them, call Config.allowSeedsInRelease() first."
            ])
        #expect(launch(["App"], allowsSeeds: false).warnings.isEmpty)
    }

    @Test func theSeedsAnswerEachSessionOfALaunch() async throws {
        let server = try RealServer()
        let launch = Launch(seeds: [server.origin + "/a": "[1]"])
        for _ in 0..<3 {
            #expect(await launch.session(fallback: URLSession.shared).fetch(server.origin + "/a") == "200 [1]")
        }
    }

    @Test func aBackgroundSessionGetsAWarning() {
        #expect(Launch.backgroundWarning(identifier: nil) == nil)
        #expect(
            Launch.backgroundWarning(identifier: "sync")?.hasPrefix(#"the background session "sync" cannot be stubbed"#)
                == true)
    }

    /// These lines would not compile if the conformance made them ambiguous.
    @Test func anAppsOwnCallsKeepTheirTypes() {
        let request = URLRequest(url: URL(string: "http://127.0.0.1:9/never-resumed")!)
        let byURL = URLSession.shared.dataTask(with: request.url!) { _, _, _ in }
        let byRequest = URLSession.shared.dataTask(with: request) { _, _, _ in }
        let upload = URLSession.shared.uploadTask(with: request, from: Data()) { _, _, _ in }
        let download = URLSession.shared.downloadTask(with: request) { _, _, _ in }
        #expect([byURL.state, byRequest.state, upload.state, download.state].allSatisfy { $0 == .suspended })
    }
}
