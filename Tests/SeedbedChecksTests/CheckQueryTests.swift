import SeedbedTesting
import TestSupport

/// What a check makes of a request's query.
struct CheckQueryTests {
    private func pay() async {
        for query in ["", "?retry=1", "?retry=2&late"] {
            _ = await Config.urlSession.fetch("POST http://127.0.0.1:9/pay" + query)
        }
    }

    @Test func aCheckThatNamesNoQueryTakesAny() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs([.post("/pay?*")]) { network in
                await pay()
                #expect(try network.requests(matching: .post("/pay")).count == 3)
                try network.verify(.post("/pay"), count: 3)
                try network.verify(inOrder: [.post("/pay"), .post("/pay"), .post("/pay")])
                let last = try await network.waitForRequest(.post("/pay"), count: 3, timeout: .zero)
                #expect(last.query("retry") == "2")
                try? network.verify(.post("/pay"), count: 1)
                try? network.verify(.post("/pay"), atMost: 2)
            }
        }
        #expect(
            failures.map { $0.message.pieces("\n")[0] } == [
                "Expected 1 request for POST /pay, but saw 3.", "Expected at most 2 requests for POST /pay, but saw 3.",
            ])
    }

    @Test func aCheckThatNamesAQueryTakesJustThat() async throws {
        let failures = try await CaughtFailures.of {
            try await withStubs([.post("/pay?*")]) { network in
                await pay()
                try network.verify(.post("/pay?retry=1"), count: 1)
                try network.verify(.post("/pay?retry=2"), count: 0)
                try network.verify(.post("/pay?"), count: 1)
                try network.verifyNever(.post("/pay?retry=3"))
                try network.verifyNever(.post("/pay?retry=2"), line: 8)
            }
        }
        #expect(failures.map(\.site.line) == [8])
    }

    @Test func aSocketIsFoundWhateverItsQuery() async throws {
        try await withStubs([.socket("/live?*")]) { network in
            let task = Config.urlSession.webSocketTask(with: URL(string: "ws://127.0.0.1:9/live?room=1")!)
            task.resume()
            defer { task.cancel() }
            try await network.waitForSocket("/live?room=1", timeout: patience)
            #expect(try await network.waitForSocket("/live", timeout: .zero).request.query("room") == "1")
            try network.verify(.socket("/live"))
        }
    }
}
