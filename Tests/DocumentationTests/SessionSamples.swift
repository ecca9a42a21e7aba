import SeedbedIntercept
import SeedbedTesting
import TestSupport

func applicationDidLaunch() {
    Config.interceptAllSessions()
}

func tokens(from url: URL) async throws -> [String] {
    let (bytes, _) = try await Config.urlSession.bytes(from: url)
    var tokens: [String] = []
    for try await line in bytes.lines where line.hasPrefix("data: ") {
        tokens.append(String(line.dropFirst(6)))
    }
    return tokens
}

@Test(.stubs([.get("/chat").event("Hel").event("lo", after: .milliseconds(5))]))
func theStreamingSampleReadsEvents() async throws {
    let server = try RealServer()
    #expect(try await tokens(from: server.url("/chat")) == ["Hel", "lo"])
}
