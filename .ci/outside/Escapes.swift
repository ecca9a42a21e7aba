import SeedbedTesting

// Each test makes a request away from its own task, beside the others, and swallows any error. Those whose names
// start with "fails" must fail, and no request may reach the server.

private let server = ProcessInfo.processInfo.environment["SERVER"] ?? "http://127.0.0.1:9"
private let library = URLSession(configuration: .default)

private func url(_ path: String) -> URL { URL(string: server + path)! }

private func load(_ path: String) async -> String? {
    (try? await Config.urlSession.data(from: url(path))).map { String(decoding: $0.0, as: UTF8.self) }
}

/// Waits for the text that `start` hands to its callback.
private func result(of start: (@escaping @Sendable (Data?) -> Void) -> Void) async -> String? {
    await withCheckedContinuation { continuation in
        start { continuation.resume(returning: $0.map { String(decoding: $0, as: UTF8.self) }) }
    }
}

@Test(.stubs([.get("/first"), .get("/handler").text("stub")])) func passesFromAHandler() async {
    let text = await result { done in
        Config.urlSession.dataTask(with: url("/first")) { _, _, _ in
            Config.urlSession.dataTask(with: url("/handler")) { data, _, _ in done(data) }.resume()
        }.resume()
    }
    #expect(text == "stub")
}

@Test(.stubs([.get("/first"), .get("/task").text("stub")])) func passesFromAHandlersTask() async {
    let text = await result { done in
        Config.urlSession.dataTask(with: url("/first")) { _, _, _ in
            Task { done(await load("/task").map { Data($0.utf8) }) }
        }.resume()
    }
    #expect(text == "stub")
}

@Test(.stubs([.get("/first").respond { _ in .text(await load("/closure") ?? "") }, .get("/closure").text("stub")]))
func passesFromAClosure() async { #expect(await load("/first") == "stub") }

@Test(.stubs()) func passesWithARequestThatNoStubClaims() async {
    #expect(await Task.detached { await load("/free") }.value == nil)
}

@Test(.stubs([.get("/shared").text("stub")])) func passesWithTheSharedSession() async throws {
    #expect(try await URLSession.shared.data(from: url("/shared")).0 == Data("stub".utf8))
}

struct WithAStoredSession {
    let session = URLSession(configuration: .default)

    @Test func passesFromAQueueWithAStoredSession() async throws {
        let text = try await withStubs([.get("/stored").text("stub")]) { _ in
            await result { done in
                DispatchQueue.global().async {
                    session.dataTask(with: url("/stored")) { data, _, _ in done(data) }.resume()
                }
            }
        }
        #expect(text == "stub")
    }
}

@Test func failsWithNoScope() async { _ = await load("/free") }

@Test func failsWithNoScopeAndTheSharedSession() async { _ = try? await URLSession.shared.data(from: url("/free")) }

@Test(.stubs()) func failsWithAMissOfItsOwnSession() async {
    _ = try? await URLSession(configuration: .default).data(from: url("/own"))
}

@Test(.stubs { Rule.offline }) func failsToShowThatNothingWasDeleted() async throws {
    var request = URLRequest(url: url("/posts/1"))
    request.httpMethod = "DELETE"
    _ = await Task.detached { [request] in try? await URLSession.shared.data(for: request) }.value
    try StubNetwork.current.verifyNever(.delete("/posts/1"))
}

@Test(.stubs([.get("/detached")])) func failsFromADetachedTask() async {
    _ = await Task.detached { await load("/detached") }.value
}

@Test(.stubs([.get("/queue")])) func failsFromAQueue() async {
    _ = await result { done in
        DispatchQueue.global().async {
            Config.urlSession.dataTask(with: url("/queue")) { data, _, _ in done(data) }.resume()
        }
    }
}

@Test func failsFromALibrary() async throws {
    let session = await Task.detached { library }.value
    try await withStubs([.get("/library")]) { _ in
        await result { done in
            DispatchQueue.global().async {
                session.dataTask(with: url("/library")) { data, _, _ in done(data) }.resume()
            }
        }
    }
}
