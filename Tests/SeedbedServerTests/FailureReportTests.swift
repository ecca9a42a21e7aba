import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct FailureReportTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    /// Runs a test that may fail, with its pages going to the scratch folder.
    private func run(_ test: () async throws -> Void) async {
        await FailureReport.$folder.withValue(scratch["reports"]) {
            await withKnownIssue(isIntermittent: true) { try await test() }
        }
    }

    private static let stubs: Stubs = [.get("https://a.test/*").text("the answer")]

    @Test func aPassingTestWritesNothing() async {
        await run {
            try withStubs(Self.stubs) { _ in
                withKnownIssue { Issue.record("expected") }
            }
        }
        #expect(scratch.files == [])
    }

    @Test func aFailedExpectationShowsTheLastRequestsAndWritesThePage() async throws {
        var lines: [String] = []
        await run {
            try await withStubs(Self.stubs) { network in
                for number in 1...12 { _ = await Config.urlSession.fetch("https://a.test/\(number)") }
                lines = FailureReport.summary(of: network.journal, dropped: 0, test: "loads()")
                Issue.record("element not found")
            }
        }
        try #require(lines.count == 12)
        #expect(lines[0] == "loads() failed after 12 requests:")
        #expect(lines[2].hasPrefix("  3. GET https://a.test/3 -> 200, "))
        let page = try #require(scratch.files.first)
        #expect(page.hasPrefix("reports/aFailedExpectationShowsTheLastRequests"))
        #expect(try scratch.read(page).contains("the answer"))
    }

    @Test func aThrownErrorIsAFailure() async {
        await run { try withStubs(Self.stubs) { _ in throw URLError(.badURL) } }
        #expect(scratch.files.count == 1)
    }

    @Test func aSwallowedMissInNestedScopesIsShownOnce() async {
        await run {
            try await withStubs { _ in
                try await withStubs(Self.stubs) { _ in _ = await Config.urlSession.fetch("https://b.test/") }
            }
        }
        #expect(scratch.files.count == 1)
    }
}
