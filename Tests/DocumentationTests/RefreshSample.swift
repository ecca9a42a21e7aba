import SeedbedTesting
import TestSupport

/// Refreshes its token once, or once for each request that is refused.
private actor Account {
    private let sharesRefresh: Bool
    private var refresh: Task<String, Never>?

    init(sharesRefresh: Bool) { self.sharesRefresh = sharesRefresh }

    func loadProfile() async throws {
        guard await profile(token: "old") == "401" else { return }
        if refresh == nil || !sharesRefresh {
            refresh = Task { await Config.urlSession.fetch("POST https://api.example.com/refresh") }
        }
        _ = await refresh?.value
        try #require(await profile(token: "new").hasPrefix("200"))
    }

    private func profile(token: String) async -> String {
        await Config.urlSession.fetch("https://api.example.com/me", headers: ["Authorization": "Bearer " + token])
    }
}

@Test(PatientTrait(), arguments: [true, false])
func theGateShowsWhetherRequestsShareARefresh(sharesRefresh: Bool) async throws {
    let account = Account(sharesRefresh: sharesRefresh)
    let failures = try await CaughtFailures.of {
        try await withStubs(accountStubs) { network in
            let gate = ResponseGate()
            try network.stub(Rule.get("/**").matching(header: "Authorization", "Bearer old").status(401).held(by: gate))
            let loads = (1...5).map { _ in Task { try await account.loadProfile() } }
            try await network.waitForRequest(.get("/me"), count: 5)
            gate.release()
            for load in loads { try await load.value }
            try network.verify(.post("/refresh"), count: 1)
        }
    }
    #expect(failures.map { $0.message.hasPrefix("Expected 1 request") } == (sharesRefresh ? [] : [true]))
}
