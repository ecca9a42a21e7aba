import SeedbedTesting
import TestSupport

/// A check that needs what the journal does not have fails, and says so.
struct UnknownRequestTests {
    let network: StubNetwork
    let draft = RequestPattern.put("/a").matching(json: ["title": "Hi"])

    init() throws { network = try StubNetwork([.route("/*")], engine: Engine(unmatched: .fail)) }

    private func send(_ method: String, _ path: String, hidingBody: Bool = false) {
        var request = StubRequest(method: method, url: "https://a.test" + path)
        request.isBodyHidden = hidingBody
        _ = network.engine.resolve(request) { _ in }
    }

    @Test func aHiddenBodyIsNotTakenForAnEmptyOne() async throws {
        send("PUT", "/a", hidingBody: true)
        let checks: [() async throws -> Void] = [
            { try network.verify(draft, count: 0) }, { try network.verify(draft) },
            { try network.verify(inOrder: [draft]) }, { _ = try network.requests(matching: draft) },
            { try await network.waitForRequest(draft, timeout: patience) },
        ]
        for check in checks {
            let message = try await CaughtFailures.of(check).map(\.message).joined()
            #expect(message.hasPrefix("Cannot tell which requests match PUT /a. The body of PUT https://a.test/a is"))
        }
        try network.verify(draft, count: ...1)
        try network.verify(.put("/a"))
        try network.verify(.put("/b").matching(text: ""), count: 0)
    }

    @Test func aWaitFailsOnlyIfItsRequestsMayHaveBeenDropped() async throws {
        send("PUT", "/a")
        for _ in 0..<Limits.journalEntries { send("GET", "/poll") }
        send("PUT", "/a")
        send("PUT", "/b")
        let failures = try await CaughtFailures.of { try await network.waitForRequest(.put("/a"), timeout: patience) }
        #expect(failures.first?.message.hasPrefix("Cannot wait for PUT /a. The journal is full") == true)
        #expect(try await network.waitForRequest(.put("/b")).url == "https://a.test/b")
    }
}
