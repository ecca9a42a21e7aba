import SeedbedTesting
import TestSupport

struct ReplayTests {
    private static let ids = (1...4).map { "\($0)b9d6c1e-5f3a-4c7e-9a21-7d4e8f6b2c10" }
    private static let upload = ["Content-Type": "multipart/form-data; boundary=B"]

    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    /// The imported file and the archive itself must agree, through both doors.
    private func expect(
        _ recorded: [Call], _ asked: [Call], _ answers: [String], sourceLocation: SourceLocation = #_sourceLocation
    ) async throws {
        try scratch.imported(recorded)
        _ = try scratch.archive(recorded.map(\.entry))
        #expect(try await scratch.replay(asked) == answers, sourceLocation: sourceLocation)
        #expect(
            try await scratch.replay(asked, from: "in.har", through: .concrete) == answers,
            sourceLocation: sourceLocation)
    }

    @Test(arguments: [
        ("?_=17", "?_=4"), ("?t=1772359200123", "?t=1900000000000"), ("?1772359200123", "?1900000000000"),
        ("?r=0.8237461982736451", "?r=0.12"),
        ("?since=2026-03-01T10%3A00%3A00%2B01%3A00", "?since=2031-01-09T08:00:00Z"),
        ("?Expires=1500000000&Signature=a1", "?Expires=1900000000&Signature=b2"), ("?oauth_nonce=a", "?oauth_nonce=b"),
        ("/\(ids[0]).jpg", "/\(ids[1].uppercased()).jpg"), ("?api_key=a1", "?api_key=b2"),
        (";jsessionid=A1", ";jsessionid=B2"),
        ("?se=2026-03-02&sig=a1", "?se=2027-01-01&sig=b2"),
        ("?response_type=code&state=a", "?response_type=code&state=b"),
        ("?v=%7B%22n%22:1,%22id%22:%22\(ids[0])%22%7D", "?v=%7B%22n%22:1,%22id%22:%22\(ids[1])%22%7D"),
    ])
    func aFreshValueInAURLMayBeAnother(recorded: String, asked: String) async throws {
        try await expect([Call("GET /a" + recorded, "a")], [Call("GET /a" + asked)], ["200 a"])
    }

    @Test(arguments: [
        ("?id=1772359200", "?id=1772359201"), ("?page_token=Cg1hbHBoYQ", "?page_token=Cg1icmF2bw"),
        ("?cursor=1772359200123_7", "?cursor=1772359100000_7"), ("?day=2026-03-01", "?day=2026-03-02"),
        ("?state=CA", "?state=NY"), ("?random=true", "?random=false"),
        ("/\(ids[0])", "/search"), ("?at=2026-03-01T10:00:00Z", "?at=never"), ("?_=1&page=2", "?_=1&page=3"),
    ])
    func anyOtherURLIsAMiss(recorded: String, asked: String) async throws {
        try await expect([Call("GET /a" + recorded, "a")], [Call("GET /a" + asked)], [miss])
    }

    @Test(arguments: [
        (#"{"a":1,"ts":1772359200}"#, #"{"ts":1900000000,"a":1}"#, true), (#"{"a":1}"#, #"{"a":2}"#, false),
        (#"{"x":794052000.25}"#, #"{"x":899000000}"#, true), (#"{"x":794052000}"#, #"{"x":794052001}"#, false),
        (#"{"a":{"b":1}}"#, #"{"a":{"b":1,"c":2}}"#, false), (#"{"pin":1234}"#, #"{"pin":9}"#, true),
        (#"{"\#(ids[0])":1,"a":1}"#, #"{"\#(ids[1])":1,"a":1}"#, true), (#"{"$glob":1}"#, #"{"$glob":1}"#, true),
        ("<a><Nonce>x</Nonce><b>*</b></a>", "<a><Nonce>y</Nonce><b>*</b></a>", true),
        ("<a><Nonce>x</Nonce><b>*</b></a>", "<a><Nonce>y</Nonce><b>2</b></a>", false),
        ("\u{1}\u{2}", "\u{1}\u{2}", true), ("\u{1}\u{2}", "\u{1}\u{3}", false),
    ])
    func aBodyMayDifferOnlyInFreshValues(recorded: String, asked: String, isAnswered: Bool) async throws {
        try await expect(
            [Call("POST /a", "a", body: recorded)], [Call("POST /a", body: asked)], [isAnswered ? "200 a" : miss])
    }

    @Test func aRecordedRequestGetsItsOwnAnswerAndFreshOnesGoInOrder() async throws {
        let calls = Self.ids.map { Call("GET /shops/\($0)", String($0.prefix(1))) }
        try await expect(
            Array(calls[..<2]), [calls[1], calls[3], calls[0], calls[2]], ["200 2", "200 1", "200 1", "200 2"])
    }

    @Test func aLargeArchivesJSONIsKnownByItsChecksum() throws {
        func request(_ body: String) -> StubRequest {
            StubRequest(method: "POST", url: "https://a.test/", body: Data(body.utf8))
        }
        let large = StubRequest(method: "PUT", url: "https://a.test/large", body: Data(count: 16 << 20))
        let exchanges = [request(#"{"a":1,"b":[2]}"#), large].map { Exchange($0, Reply(), number: 1, date: Date()) }
        let stubs = ReplayPlan(exchanges, sourceName: "a").stubs
        #expect(stubs.map(\.pattern.conditions.outline.json) == [nil, nil])
        let engine = Engine(unmatched: .fail)
        try engine.add(Stubs(stubs))
        #expect(engine.match(request(#"{"b": [2], "a": 1}"#)) != nil)
        #expect(engine.match(request(#"{"a":1,"b":[3]}"#)) == nil)
    }

    @Test func theOrderOfARepeatedFieldCounts() async throws {
        let calls = ["a=1&a=2", "a=2&a=1"].map { Call("POST /a", $0, body: $0, headers: Call.form) }
        try await expect(calls, calls.reversed(), calls.reversed().map(\.outcome))
    }

    @Test func aUUIDThatTheServerGaveIsNotFresh() async throws {
        let recorded = [
            Call("GET /shops", #"["\#(Self.ids[0])"]"#), Call("GET /shops/\(Self.ids[0].uppercased())", "a"),
        ]
        try await expect(recorded, [recorded[1], Call("GET /shops/\(Self.ids[1])")], ["200 a", miss])
    }

    @Test func aUUIDThatTheAppMadeStaysFreshWhenItIsEchoed() async throws {
        let note = #"{"id":"\#(Self.ids[0])"}"#
        let recorded = [Call("POST /notes", note, body: note), Call("GET /notes/\(Self.ids[0])", "a")]
        try await expect(recorded, [Call("GET /notes/\(Self.ids[1])")], ["200 a"])
    }

    @Test func aPlaceholderThatComesBackFindsItsOwnAnswer() async throws {
        try scratch.imported([
            Call("GET /files", #"["/f?token=a1B2c3D4e5","/f?token=f6G7h8I9j0"]"#), Call("GET /f?token=a1B2c3D4e5", "a"),
            Call("GET /f?token=f6G7h8I9j0", "b"),
        ])
        #expect(
            try await scratch.replay([Call("GET /f?token=REDACTED0001"), Call("GET /f?token=REDACTED")]) == [
                "200 b", "200 a",
            ])
    }

    @Test func rangesAndVaryingHeadersTellRequestsApart() async throws {
        let vary = ["Vary": "Accept-Encoding, X-Tenant, User-Agent"]
        let recorded = [
            Call("GET /clip", "01", headers: ["Range": "bytes=0-1"], status: 206),
            Call("GET /clip", "23", headers: ["Range": "bytes=2-3"], status: 206),
            Call(
                "GET /me", "a", headers: ["X-Tenant": "a", "User-Agent": "b", "Accept-Encoding": "br"],
                answerHeaders: vary),
            Call("GET /me", "none", headers: ["User-Agent": "b"], answerHeaders: vary),
        ]
        let asked = [
            recorded[1], Call("GET /clip"), Call("GET /me"), Call("GET /me", headers: ["X-Tenant": "a"]),
            Call("GET /me", headers: ["X-Tenant": "c"]),
        ]
        try await expect(recorded, asked, ["206 23", miss, "200 none", "200 a", miss])
    }

    @Test func aBrowsersOneLanguageAlsoAnswersAnAppThatNamesNone() async throws {
        let recorded = Call(
            "GET /a", "a", headers: ["Accept-Language": "en"], answerHeaders: ["Vary": "Accept-Language"])
        let asked = [recorded, Call("GET /a"), Call("GET /a", headers: ["Accept-Language": "pt"])]
        try await expect([recorded], asked, ["200 a", "200 a", miss])
    }

    @Test func uploadsAreToldApartByNameAndContent() async throws {
        let calls = [("a", "1"), ("a", "2"), ("b", "1"), ("b", "2")].map {
            Call("POST /f", $0 + $1, body: multipart(("n", nil, "1"), ("file", $0, $1)), headers: Self.upload)
        }
        try await expect(Array(calls[..<3]), calls.reversed(), [miss, "200 b1", "200 a2", "200 a1"])
    }

    @Test func a304AnswersOnlyItsValidator() async throws {
        let conditional = ["If-None-Match": "\"1\""]
        let recorded = [
            Call("GET /a", "one", answerHeaders: ["ETag": "\"1\""]), Call("GET /a", headers: conditional, status: 304),
            Call("GET /a", "two", headers: conditional), Call("GET /cached", "body", headers: conditional, status: 304),
        ]
        let asked = [
            recorded[1], recorded[0], recorded[0], recorded[1], Call("GET /a", headers: ["If-None-Match": "\"0\""]),
            recorded[3], Call("GET /cached"),
        ]
        try await expect(recorded, asked, ["304", "200 one", "200 one", "200 two", "200 one", "304", "200 body"])
        #expect(try scratch.read("stubs.json").contains(#""ETag": "\"1\"""#))
    }

    @Test(arguments: [#"{"_failureText":"net::ERR_ABORTED"}"#, #"{"status":-1}"#, #"{"content":{"size":-1}}"#])
    func anAbortedEntryGivesWay(mark: String) async throws {
        var aborted = Call("GET /a?_=1")
        aborted.extra = JSON(parsing: Data(mark.utf8))?.members ?? []
        try await expect([aborted, Call("GET /a?_=2", "a"), aborted], [aborted, aborted], ["200 a", "200 a"])
    }

    @Test func anAnswerWithoutItsBodyDoesNotGiveWayToARedirect() async throws {
        var page = Call("GET /a")
        page.extra = [JSON.Member("content", .fields(["size": .integer(9)]))]
        try await expect([Call("GET /a", status: 302, answerHeaders: ["Location": "/a"]), page], [page], [miss])
    }

    @Test func aNameCanBeIgnoredAndAMissSuggestsThat() async throws {
        let recorded = [Call("POST /a?roll=1", "a", body: #"{"device":{"model":"x"},"n":1}"#)]
        try scratch.imported(recorded)
        let failures = try await CaughtFailures.of {
            try await withStubs(Stubs(file: scratch["stubs.json"])) { _ in
                _ = await Call("POST /a?roll=2", body: recorded[0].body).send()
                _ = await Call("POST /a?roll=1", body: #"{"device":{"model":"y"},"n":1}"#).send()
                _ = await Call("POST /a?roll=2", body: #"{"device":{"model":"y"},"n":1}"#).send()
            }
        }
        #expect(
            failures.flatMap { $0.message.pieces("\n") }.filter { $0.contains("--ignore") }.map(\.trimmed) == [
                #"If "roll" is new on each run, record again with --ignore roll (ignoring:)."#,
                #"If "model" is new on each run, record again with --ignore model (ignoring:)."#,
            ])

        let recording = try scratch.imported(recorded, ignoring: ["Roll", "device", "rool"])
        #expect(recording.wildcards == ["JSON key device (ignored)", "query item roll (ignored)"])
        #expect(recording.warnings == [#"No request has a field called "rool" to ignore."#])
        #expect(
            try await scratch.replay([Call("POST /a?roll=2", body: #"{"device":{"a":1,"b":2},"n":1}"#)]) == ["200 a"])
    }

    @Test func theSummaryNamesEachPlace() throws {
        let recording = try scratch.imported([Call("GET /a?_=1", #"{"blob":"u7Kd93mQx2Lb","pin":1}"#)])
        #expect(
            recording.description == """
                Wrote 1 stub to \(scratch["stubs.json"]). Redacted: JSON key blob, JSON key pin.
                Wildcards: query item _ (a cache buster).
                """)
    }
}
