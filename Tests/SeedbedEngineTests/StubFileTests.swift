import SeedbedHost
import TestSupport
import Testing

struct StubFileTests {
    static let sample = """
        { "version": 1, "unmatched": "fail", "stubs": [
          { "request": "GET https://api.example.com/posts", "response": { "json": [] } },
          { "request": { "method": "POST", "url": "/posts", "json": { "title": "Hi" } },
            "responses": [ { "status": 500 }, { "status": 201, "file": "post.json", "then": "posted" } ] },
          { "request": "GET https://api.example.com/posts", "when": "posted",
            "response": { "json": { "z": 1.10, "a": [ 18446744073709551615, 1E5, "é\\/" ] }, "delay": 0.2 } }
        ] }
        """

    static let spellings: [Data] = {
        let relaxed = ("// A comment\n" + sample).replacingOccurrences(of: "\"POST\"", with: "\"post\" /* here too */")
            .replacingOccurrences(of: "GET ", with: "get ").replacingOccurrences(of: "500", with: "\"500\",")
            .replacingOccurrences(of: "\" ] }", with: "\", ], }").replacingOccurrences(of: "\"version\": 1,", with: "")
        let plain = [sample, "\u{FEFF}" + sample, sample.replacingOccurrences(of: "\n", with: "\r\n"), relaxed]
        let wide = [String.Encoding.utf16LittleEndian, .utf16BigEndian].map {
            ("\u{FEFF}" + sample).data(using: $0)!
        }
        return plain.map { Data($0.utf8) } + wide
    }()

    @Test(arguments: spellings)
    func everySpellingReadsTheSame(text: Data) throws {
        let scratch = try Scratch()
        try scratch.write("post.json", #"{"id": 1}"#)
        let engine = try Engine(StubFile.load(scratch.write("stubs.json", text)))
        let answers = ["GET", "POST", "POST", "GET"].map {
            engine.answer("\($0) \(api)/posts", body: #"{"title":"Hi"}"#)
        }
        #expect(
            answers == ["200 []", "500", #"201 {"id": 1}"#, #"200 {"z":1.10,"a":[18446744073709551615,1E5,"é\/"]}"#])
        #expect(engine.outcome(api + "/posts").sent.delay == 0.2)
    }

    @Test(arguments: [
        ("", "1:1: expected an object, but the text ends here; it may be empty or cut short"),
        ("[]", #"1:1: expected an object; write {"stubs": [...]}"#),
        ("{}", #"1:1: the key "stubs" is missing; write {"stubs": [...]}"#),
        (#"{"version": 2, "stubs": []}"#, "1:13: version: this release reads version 1, not 2; update Seedbed"),
        (#"{"unmatched": "no", "stubs": []}"#, #"1:15: unmatched: "no" is not a policy; write "network" or "fail""#),
        (#"{"stubs": [], "stubs": []}"#, #"1:15: stubs: the key "stubs" is given twice"#),
        (#"{"stubs": [{"request": "/a"}]}"#, #"1:12: stubs[0]: the key "response" (or "responses") is missing"#),
        (
            #"{"stubs": [{"request": "/a"#,
            "1:27: stubs[0].request: the text ends inside a string; the file may be cut short"
        ),
        (#"{“stubs”: []}"#, "1:2: expected a key in double quotes, found “; JSON takes straight double quotes"),
    ])
    func aBadFileGivesItsPlace(text: String, message: String) {
        #expect(thrown { try Engine(file: text) } == "stubs.json:" + message)
    }

    @Test(arguments: [
        (#"{"staus": 200}"#, #"3:2: stubs[0].response.staus: unknown key "staus"; did you mean "status"?"#),
        (#"{"status": 99}"#, "3:12: stubs[0].response.status: the status 99 is not from 200 to 599"),
        (#"{"status": 200.5}"#, "3:12: stubs[0].response.status: expected a whole number of at most 2147483647"),
        (#"{"json": 1, "text": ""}"#, #"3:21: stubs[0].response.text: give "json" or "text", not both"#),
        (
            #"{"error": "timeout"}"#,
            #"3:11: stubs[0].response.error: "timeout" is not a URLError code; did you mean "timedOut"?"#
        ),
        (#"{"base64": "!"}"#, "3:12: stubs[0].response.base64: this is not base64"),
        (#"{"file": "absent"}"#, "3:10: stubs[0].response.file: cannot read ./absent: No such file or directory"),
        (#"{"file": "/dev/zero"}"#, "3:10: stubs[0].response.file: cannot read /dev/zero: it is a device, not a file"),
        (#"{"headers": {"A": "1\n"}}"#, "3:13: stubs[0].response.headers: the header A holds a line break"),
        (
            #"{"delay": 1e999}"#,
            "3:11: stubs[0].response.delay: a delay of inf seconds is outside the limit of 0 to 3600"
        ),
    ])
    func aBadResponseGivesItsPlace(response: String, message: String) {
        let text = "{\"stubs\": [\r\n{\"request\": \"/a\", \"response\":\n\(response)}]}"
        #expect(thrown { try Engine(file: text) }.hasPrefix("stubs.json:" + message))
    }

    @Test func inputPastALimitIsRefusedWithTheLimit() throws {
        let deep = #"{"stubs": [{"request": "/a", "response": {"json": "# + String(repeating: "[", count: 100_000)
        #expect(thrown { try Engine(file: deep) }.hasSuffix("nested deeper than the limit of 100 levels"))
        let scratch = try Scratch()
        #expect(truncate(try scratch.write("big.json", ""), 1 << 32) == 0)
        #expect(
            thrown { try StubFile.load(scratch["big.json"]) }.hasSuffix(
                "4294967296 bytes, over the limit of 256 MiB (268435456 bytes)"))
    }

    @Test func everyKeyIsRead() throws {
        let engine = try Engine(
            file: """
                {"stubs": [
                 {"request": {"url": "/a", "headers": {"H": {"$any": true}}, "form": {"f": "1"}},
                  "response": {"headers": {"Set-Cookie": ["a=1", "b=2"]}, "base64": "AP8", "bytesPerSecond": 9, "then": ["x", "y"]}},
                 {"request": {"url": "/b", "text": "t"}, "when": ["x", "y"],
                  "response": {"chunks": [{"text": "a"}, {"text": "bc", "delay": 1}], "error": "networkConnectionLost", "clear": "x"}},
                 {"request": {"url": "/c", "graphql": "Q"}, "responses": [{"hang": true}, {"network": true}]}]}
                """)
        let first = engine.outcome("POST \(api)/a", body: "f=1", headers: ["h": "0"]).sent
        #expect(first.headers == [Header("Set-Cookie", "a=1"), Header("Set-Cookie", "b=2")])
        #expect(first.body == Data([0, 255]))
        #expect(first.bytesPerSecond == 9)
        let second = engine.outcome("POST \(api)/b", body: "t").sent
        #expect(second.chunks == [.init(length: 1, delay: 0), .init(length: 2, delay: 1)])
        #expect(second.summary == "200, then networkConnectionLost")
        #expect(engine.answer("POST \(api)/b", body: "t") == "miss")
        #expect((0..<2).map { _ in engine.answer(api + "/c?operationName=Q") } == ["hang", "network"])
    }

    @Test func fixturesComeFromBesideTheTestOrFromABundle() throws {
        let scratch = try Scratch()
        try scratch.write("logo.png", Data([1, 2]))
        let bundle = try #require(Bundle(path: scratch.path))
        let engine = try Engine([
            .get("/a").file("logo.png", in: bundle), .get("/b").file(scratch["logo.png"]),
            .get("/c").file("Support.swift"),
        ])
        for path in ["/a", "/b"] {
            #expect(engine.outcome(api + path).sent == Reply(body: Data([1, 2]), mediaType: "image/png"))
        }
        #expect(engine.answer(api + "/c").hasPrefix("200 import SeedbedEngine"))
    }

    @Test func deadStubsAreFound() throws {
        let stubs: Stubs = [
            .get("/a", line: 1), .get("/a", line: 2), .get("/b/*.png", line: 3), .get("/b/*", line: 4),
            .get("/c", line: 5).when("loged"),
            .post("/login", line: 6).setting("logged"), .get("/d", line: 7).matching(json: "{}"),
            .get("/e/**", line: 8), .get("/e/*", line: 9), .route("/f", line: 10), .get("/f", line: 11),
            .get("/a", line: 12).when("logged"), .post("/g", line: 13).matching(json: #"{"a":1}"#),
            .post("/g", line: 14).matching(json: #"{"a":2}"#),
        ]
        let warnings = try DeadStubs.warnings(for: stubs).map {
            $0.replacingOccurrences(of: "StubFileTests.swift:", with: "")
        }
        #expect(
            warnings == [
                "GET /a (1) can never answer: GET /a (2) takes all its requests",
                "GET /b/*.png (3) can never answer: GET /b/* (4) takes all its requests",
                #"GET /c (5) can never answer: no stub that can answer sets the state "loged"; did you mean "logged"?"#,
                "GET /d (7) can never answer: it wants a body, which a GET does not have",
            ])
    }
}
