import SeedbedTesting
import TestSupport

// Each stub here is spelled as the page copies it, which shows that the copied Swift compiles and answers.
extension PageTests {
    private static var stubs: Stubs {
        [
            Stub.get("https://a.test/cut").header("Content-Type", "application/json").chunk("[1,")
                .error(.networkConnectionLost),
            Stub.get("https://a.test/events").header("Content-Type", "text/event-stream").chunk("data: a\n\n")
                .chunk("data: b\u{d}\n\u{d}\n").chunk("data: c"),
            Stub.get("https://a.test/open").header("Content-Type", "text/event-stream").chunk("data: a\n\n").hang(),
            Stub.get("https://a.test/part").matching(header: "Range", "bytes=1-2").status(206)
                .header("Content-Type", "text/plain").text("bc"),
            Stub.get("https://a.test/part").matching(header: "If-None-Match", "\"v1\"").status(304),
            Stub.route("HEAD https://a.test/part").header("Content-Length", "5"),
            Stub.post("https://a.test/graphql").matching(graphQL: "Feed").json("[1]"),
            Stub.post("https://a.test/graphql").matching(json: #"{"query":"{me}"}"#).json("[2]"),
            Stub.post("https://a.test/batch").matching(json: #"[{"operationName":"A"},{"query":"{b}"}]"#).json("[3]"),
            Stub.socket("wss://a.test/chat").protocols("v2").send("hello").on("bye", close: 1001),
            Stub.socket("wss://a.test/brief").send("hello").close(1001, reason: "done"),
        ]
    }

    /// Makes one request for each stub, in their order.
    private func makeRequests() async throws {
        let session = Config.urlSession
        for path in ["cut", "events"] { _ = await session.fetch("https://a.test/\(path)") }
        let (open, _) = try await session.bytes(from: #require(URL(string: "https://a.test/open")))
        for try await _ in open.lines { break }
        _ = await session.fetch("https://a.test/part", headers: ["Range": "bytes=1-2"])
        _ = await session.fetch("https://a.test/part", headers: ["If-None-Match": "\"v1\""])
        _ = await session.fetch("HEAD https://a.test/part")
        _ = await session.fetch("POST https://a.test/graphql", body: #"{"query":"query Feed{feed}"}"#)
        _ = await session.fetch("POST https://a.test/graphql", body: #"{"query":"{me}"}"#)
        _ = await session.fetch("POST https://a.test/batch", body: #"[{"operationName":"A"},{"query":"{b}"}]"#)
        for path in ["chat", "brief"] {
            let url = try #require(URL(string: "wss://a.test/\(path)"))
            let socket = session.webSocketTask(with: url, protocols: path == "chat" ? ["v1", "v2"] : [])
            socket.resume()
            _ = try await socket.receive()
            if path == "chat" { try await socket.send(.string("bye")) }
            _ = try? await socket.receive()
        }
    }

    /// The stubs that the page of a network gives in each language, one for each request.
    private func copies(from network: StubNetwork) async throws -> (swift: [String], json: [String]) {
        try network.exportPage(to: scratch["page.html"])
        var (swift, json): ([String], [String]) = ([], [])
        try await Browser.with { browser in
            try await browser.open("file://" + scratch["page.html"])
            try await browser.press("Home")
            for _ in network.journal {
                try await browser.click("Swift")
                swift += try await browser.texts(".snippet")
                try await browser.click("JSON")
                json += try await browser.texts(".snippet")
                try await browser.press("j")
            }
            #expect(browser.complaints == [])
        }
        return (swift, json)
    }

    private func parsed(_ copies: [String]) throws -> Stubs {
        try StubFile.parse(Data("{\"stubs\": [\(copies.joined(separator: ","))]}".utf8), name: "copied", folder: nil)
    }

    @Test func bothLanguagesGiveTheStubThatAnswered() async throws {
        let source = String(lossy: try readFile(at: #filePath)).filter { !$0.isWhitespace }
        var stubs = Self.stubs
        // The second round runs on the JSON that the first copied.
        for _ in 1...2 {
            let copied = try await withStubs(stubs) { network in
                try await makeRequests()
                return try await copies(from: network)
            }
            #expect(Set(copied.swift).count == Self.stubs.all.count)
            for text in copied.swift { #expect(source.contains(text.filter { !$0.isWhitespace } + ","), "\(text)") }
            stubs = try parsed(copied.json)
        }
    }

    @Test func aMissedSocketIsCopiedAsASocket() async throws {
        try await withStubs { network in
            network.allowMisses()
            let socket = Config.urlSession.webSocketTask(with: try #require(URL(string: "wss://a.test/missed")))
            socket.resume()
            _ = try? await socket.receive()
            let copied = try await copies(from: network)
            #expect(copied.swift == [#"Stub.socket("wss://a.test/missed")"#])
            #expect(try parsed(copied.json).all.map { $0.response.script != nil } == [true])
        }
    }
}
