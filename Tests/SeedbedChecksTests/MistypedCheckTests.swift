import SeedbedTesting
import TestSupport

/// A check that cannot be carried out as it is written fails the test at its line, even if its error is dropped.
struct MistypedCheckTests {
    @Test func aCheckOfRequestsFails() async throws {
        let pattern = RequestPattern.post("/a").matching(textLike: .regex("[a"))
        let failures = try await CaughtFailures.of {
            try await withStubs([.post("/a")]) { network in
                try? network.verifyNever(pattern, line: 1)
                try? network.verify(inOrder: [pattern], line: 2)
                _ = try? network.requests(matching: pattern, line: 3)
                _ = try? await network.waitForRequest(pattern, line: 4)
            }
        }
        #expect(failures.map(\.site.line) == [1, 2, 3, 4])
        #expect(failures.allSatisfy { $0.message.contains(#""[a" is no regular expression"#) })
    }

    @Test func aCheckOfMessagesFails() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs(Stubs { Stub.socket("/live") }) { network in
                let task = Config.urlSession.webSocketTask(with: URL(string: "ws://127.0.0.1:9/live")!)
                task.resume()
                let socket = try await network.waitForSocket("/live", timeout: patience)
                try? socket.verify(sent: .text(regex: "[a"), count: 0, line: 1)
                _ = try? await socket.waitForMessage(.text(regex: "[a"), line: 2)
            }
        }
        #expect(failures.map(\.site.line) == [1, 2])
    }

    @Test func aCheckForDriftFails() async throws {
        let server = try RealServer()
        let other = server.origin.replacing("127.0.0.1", with: "localhost")
        let stubs: Stubs = [.get(server.origin + "/a"), .get(other + "/b")]
        let failures = try await CaughtFailures.of {
            try? await DriftCheck(stubs, headers: ["no name": "a"]).verify(line: 1)
            try? await DriftCheck(stubs, headers: ["Authorization": "Bearer a"]).verify(line: 2)
        }
        #expect(failures.map(\.site.line) == [1, 2])
        #expect(server.requests.isEmpty)
    }

    @Test func aWaitForNothingFails() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs([.post("/a")]) { network in
                _ = try? await network.waitForRequest(.post("/a"), count: 0)
                _ = try? await network.waitForSocket("/a", count: 0)
            }
        }
        #expect(
            failures.map { $0.message.cut(at: ".").before } == [
                "Cannot wait for 0 requests", "Cannot wait for 0 sockets",
            ])
    }
}
