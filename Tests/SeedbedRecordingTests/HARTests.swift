import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct HARTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private static func entry(_ url: String, method: String = "GET", request: String = "", _ response: String) -> String
    {
        #"{"request":{"method":"\#(method)","url":"\#(url)"\#(request)},"response":{\#(response)}}"#
    }

    private static func headers(_ pairs: KeyValuePairs<String, String>) -> String {
        #""headers":[\#(pairs.map { #"{"name":"\#($0)","value":\#($1)}"# }.joined(separator: ","))]"#
    }

    private static let quirks = [
        entry(
            "https://a.test/gzip",
            #""status":200,\#(headers([":status": "200", "Content-Encoding": "\"gzip\"", "Content-Length": "99", "X-N": "7"])),"content":{"text":"plain"}"#
        ),
        entry(
            "https://a.test/cached",
            #""status":304,"redirectURL":null,"content":{"mimeType":"text/plain","encoding":"base64","text":"aGk="}"#),
        entry(
            "https://a.test/cookies",
            #""status":"200",\#(headers(["set-cookie": #""a=1; Expires=Wed, 21 Oct 2099 07:28:00 GMT\nb=2""#])),"content":{}"#
        ),
        entry("https://a.test/*/{id}?q=*", #""status":200,"content":{"text":"literal"}"#),
        entry("a.test/bare", #""status":302,"redirectURL":"/gzip","content":{}"#),
        entry(
            "https://a.test/head", method: "HEAD",
            #""status":200,\#(headers(["Content-Length": "\"42\""])),"content":{"size":42}"#),
        entry(
            "https://a.test/form", method: "POST", request: #","postData":{"params":[{"name":"n","value":"1"}]}"#,
            #""status":201,"content":{}"#),
        entry(
            "https://a.test/form", method: "POST", request: #","postData":{"params":[{"name":"n","value":"2"}]}"#,
            #""status":202,"content":{}"#),
        entry("https://a.test/beside", #""status":200,"content":{"_file":"body.txt"}"#),
        entry("https://a.test/zero", #""status":0"#), #"{"request":{"url":"https://a.test/none"}}"#, "null",
        entry("wss://a.test/socket", #""status":101"#),
        entry("https://a.test/missing", #""status":200,"content":{"size":9}"#),
        entry("https://a.test/cut", #""status":200,"content":{"size":9,"text":"ab"}"#),
        entry("https://b.test/outside", #""status":200,"content":{"_file":"../body.txt"}"#),
    ]

    private func archive() throws -> String {
        try scratch.write("body.txt", "beside")
        return try scratch.write(
            "in.har", "\u{FEFF}" + #"{"log":{"version":"1.2","entries":[\#(Self.quirks.joined(separator: ","))]}}"#)
    }

    @Test(arguments: [false, true])
    func eachUsableEntryReplays(isImported: Bool) async throws {
        var stubs = try Stubs(file: archive())
        if isImported {
            _ = try RecordingFile(scratch["out.json"], ifExists: .fail).save(
                har: scratch["in.har"], hosts: [], redaction: Redaction())
            stubs = try Stubs(file: scratch["out.json"])
        }
        stubs.unmatched = .fail
        try await withStubs(stubs) { network in
            let session = ClientDoor.direct.session()
            let answers = await [
                session.fetch("https://a.test/cached"), session.fetch("https://a.test/bare"),
                session.fetch("https://a.test/*/%7Bid%7D?q=*"),
                session.fetch("POST https://a.test/form", body: "n=2"), session.fetch("https://a.test/beside"),
                session.fetch("https://a.test/cookies"),
            ]
            #expect(answers == ["200 hi", "200 plain", "200 literal", "202", "200 beside", "200"])
            let response = try #require(
                await session.data(from: URL(string: "https://a.test/gzip")!).1 as? HTTPURLResponse)
            #expect(["Content-Encoding", "Content-Length", "X-N"].map(response.value) == [nil, "5", "7"])
            #expect(network.journal.last?.request.header("Cookie") == "a=1; b=2")
            #expect(
                network.engine.match(StubRequest(method: "HEAD", url: "https://a.test/head"))?.stub.response.reply
                    .headers == [Header("Content-Length", "42")])
            #expect(network.engine.match(StubRequest(method: "GET", url: "https://a.test/x/7?q=1")) == nil)
        }
    }

    @Test func eachOddEntryIsNamed() throws {
        #expect(
            try StubInput(path: archive()).capture(on: [])?.warnings == [
                "entry 10 (GET https://a.test/zero): skipped: its status is 0, so the request was never answered",
                "entry 11 (GET https://a.test/none): skipped: it has no response",
                "entry 12 (no URL): skipped: it has no request",
                "entry 13 (GET wss://a.test/socket): skipped: it is a WebSocket, and the archive has none of its messages",
                "entry 14 (GET https://a.test/missing): it cannot be replayed: its body was not saved",
                "entry 15 (GET https://a.test/cut): it cannot be replayed: its body is cut: the archive holds 2 of 9 bytes",
                #"entry 16 (GET https://b.test/outside): it cannot be replayed: its body file "../body.txt" is not in the archive's folder"#,
            ])
    }

    @Test func redactionNeverSpoilsTheFile() throws {
        let urls = [#"https://u:p@é\u000Bkey=1/"#, "https://a.test/?" + String(repeating: "pw=a&", count: 9000) + "x"]
        let headers = (0..<5000).map { _ in #"{"name":"pw","value":"a"}"# }.joined(separator: ",")
        let entries =
            urls.map { Self.entry($0, #""status":204"#) } + [
                Self.entry("https://a.test/h", #""status":204,"headers":[\#(headers)]"#)
            ]
        let path = try scratch.write("in.har", #"{"log":{"entries":[\#(entries.joined(separator: ","))]}}"#)
        let recording = try RecordingFile(scratch["out.json"], ifExists: .fail).save(
            har: path, hosts: [], redaction: Redaction())
        #expect(try Stubs(file: scratch["out.json"]).all.count == 2)
        #expect(recording.warnings.map { $0.hasPrefix("Left out GET https://a.test/h") } == [true])
    }

    @Test func hostsCanBeChosen() throws {
        let file = try RecordingFile(scratch["out.json"], ifExists: .replace)
        #expect(try file.save(har: archive(), hosts: ["B.test"], redaction: Redaction()).stubCount == 1)
        #expect(
            thrown { try file.save(har: archive(), hosts: ["c.test"], redaction: Redaction()) }.hasSuffix(
                "has no entry for c.test. Its hosts are: a.test, b.test."))
    }

    @Test(arguments: [
        (
            "{\"log\": {\"entries\": [\n{\"request\": {",
            "2:14: log.entries[0].request: expected a key in double quotes, but the text ends here"
        ),
        (#"{"log": {}}"#, "1:9: log: this is not a HAR file: its log has no \"entries\""),
    ])
    func aCutOrForeignFileLeavesTheOutputAlone(text: String, message: String) throws {
        let file = try RecordingFile(scratch.write("out.json", "old"), ifExists: .replace)
        #expect(
            thrown { try file.save(har: scratch.write("in.har", text), hosts: [], redaction: Redaction()) }.hasPrefix(
                "\(scratch["in.har"]):\(message)"))
        #expect(try scratch.read("out.json") == "old")
    }

    @Test func anExportIsValidAndImportsWithoutLoss() async throws {
        let stubs = Stubs(unmatched: .fail) {
            Stub.get("/bytes").data(Data([0xFF, 0, 1])).then(.status(404).text("é"))
            Stub.get("/latin").data(Data([0xE9]), contentType: "text/plain; charset=iso-8859-1")
            Stub.post("/echo").respond { .json(["got": String(lossy: $0.body)], status: 201) }
            Stub.get("/go").redirect(to: "/chunks")
            Stub.get("/chunks").chunk("a").chunk("b")
            Stub.get("/down").error(.timedOut)
        }
        func traffic() async -> [String] {
            var answers: [String] = []
            for path in ["/bytes", "/bytes", "/latin", "/go", "/down"] {
                answers.append(await Config.urlSession.fetch("https://a.test" + path))
            }
            for body in ["a=1", "a=2"] {
                answers.append(await Config.urlSession.fetch("POST https://a.test/echo", body: body))
            }
            return answers
        }
        let first = try await withStubs(stubs) { network in
            let answers = await traffic()
            try network.exportHAR(to: scratch["out.har"])
            return answers
        }
        _ = try RecordingFile(scratch["out.json"], ifExists: .fail).save(
            har: scratch["out.har"], hosts: [], redaction: Redaction())
        #expect(try await withStubs(Stubs(file: scratch["out.json"])) { _ in await traffic() } == first)

        let log = try #require(JSON(parsing: readFile(at: scratch["out.har"]))?["log"])
        #expect(log["version"] == .string("1.2"))
        #expect(log["creator"]?["version"] != nil)
        #expect(log["entries"]?.elements?.count == 8)
        let common = ["httpVersion", "cookies", "headers", "headersSize", "bodySize"]
        for entry in log["entries"]?.elements ?? [] {
            let required = [
                (entry, ["time", "cache"]), (entry["request"], ["method", "url", "queryString"] + common),
                (entry["timings"], ["send", "wait", "receive"]),
                (entry["response"], ["status", "statusText", "redirectURL"] + common),
                (entry["response"]?["content"], ["size", "mimeType"]),
            ]
            #expect(required.flatMap { object, keys in keys.filter { object?[$0] == nil } } == [])
            _ = try Date.ISO8601FormatStyle(includingFractionalSeconds: true).parse(
                entry["startedDateTime"]?.string ?? "")
        }
    }
}
