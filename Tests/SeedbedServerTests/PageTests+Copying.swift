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
            Stub.post("https://a.test/graphql").matching(graphQL: "Late").json("[4]"),
            Stub.post("https://a.test/graphql")
                .matching(json: #"{"query":{"$glob":"mutation{login(password: \"*\"){id}}"}}"#).json("[5]"),
            Stub.post("https://a.test/graphql")
                .matching(json: #"{"extensions":{"persistedQuery":{"sha256Hash":"ab12"}}}"#).json("[6]"),
            Stub.post("https://a.test/graphql").matching(graphQL: "Raw").json("[7]"),
            Stub.post("https://a.test/graphql").matching(text: "{raw}").json("[8]"),
            Stub.post("https://a.test/graphql").matching(graphQL: "Packed").json("[9]"),
            Stub.get("https://a.test/mislabelled").header("Content-Type", "text/plain; charset=ISO-8859-1")
                .data(Data(base64Encoded: "Y2Fmw6k=")!),
            Stub.socket("wss://a.test/secret")
                .on(.json(#"{"id":12345678901234567890,"token":{"$glob":"*"}}"#), send: "in")
                .on(.json(#"{"id":12345678901234567890,"a":1}"#))
                .on(.json(#"{"id":12345678901234567890}"#), send: "out")
                .on(.text(glob: #"2\*3 token=*"#), send: "again", close: 1000),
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
        for body in [
            ##"{"query":"# query No\nfragment F on T{query x} query Late{...F}"}"##,
            #"{"query":"mutation{login(password: \"hunter2Xyz99\"){id}}"}"#,
            #"{"extensions":{"persistedQuery":{"version":1,"sha256Hash":"ab12"}}}"#,
        ] { _ = await session.fetch("POST https://a.test/graphql", body: body) }
        for body in ["query Raw{a}", "{raw}"] {
            let headers = ["Content-Type": "application/graphql"]
            _ = await session.fetch("POST https://a.test/graphql", body: body, headers: headers)
        }
        var packed = URLRequest(url: try #require(URL(string: "https://a.test/graphql")))
        packed.httpMethod = "POST"
        packed.setValue("gzip", forHTTPHeaderField: "Content-Encoding")
        // {"query":"query Packed{a}"}
        packed.httpBody = Data(base64Encoded: "H4sIAAAAAAACA6tWKixNLapUsoLQCgGJydmpKdWJtUq1AIH/nSYbAAAA")
        _ = await session.fetch(packed)
        _ = await session.fetch("https://a.test/mislabelled")

        let secret = session.webSocketTask(with: try #require(URL(string: "wss://a.test/secret")))
        secret.resume()
        for text in [#"{"id":12345678901234567890,"a":1}"#, #"{"idle":1}"#] { try await secret.send(.string(text)) }
        for text in [
            #"{"id":12345678901234567890}"#, #"{"id":12345678901234567890,"token":"abcDEF123456xyzQ"}"#,
            "2*3 token=abcDEF123456xyzQ",
        ] {
            try await secret.send(.string(text))
            _ = try await secret.receive()
        }
        _ = try? await secret.receive()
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
