import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct BridgeTests {
    /// The first line of each issue that `body` records, as Swift Testing prints it.
    private func headings(_ body: () async throws -> Void) async throws -> [String] {
        let lines = Locked<[String]>([])
        try await withKnownIssue {
            try await body()
        } matching: { issue in
            lines.withLock { $0.append("\(issue.kind)") }
            return true
        }
        return lines.value
    }

    @Test func aFailedVerificationIsHeadedByItsCause() async throws {
        let found = try await headings { try withStubs { network in try network.verify(.get("/a")) } }
        #expect(found.count == 1)
        #expect(found.first?.contains("Expected 1 request for GET /a, but saw 0.") == true)
    }

    @Test func aMissIsHeadedByItsCause() async throws {
        let server = try RealServer()
        let found = try await headings {
            try await withStubs { _ in _ = await Config.urlSession.fetch(server.origin + "/a") }
        }
        #expect(found == ["Caught error: No stub matches GET \(server.origin)/a"])
    }

    @Test func verifyThrowsASeedbedError() async throws {
        let code = Locked<SeedbedError.Code?>(nil)
        _ = try await headings {
            try withStubs { network in
                do { try network.verify(.get("/a")) } catch { code.exchange((error as? SeedbedError)?.code) }
            }
        }
        #expect(code.value == .verificationFailed)
    }

    @Test func onlyATestsOwnTaskBelongsToIt() async {
        #expect(Reporter.isInTestTask)
        #expect(await Task.detached { Reporter.isInTestTask }.value == false)
    }
}
