import SeedbedChecks
import SeedbedEngine
import SeedbedLaunch
import TestSupport
import Testing

struct DateAndRegexTests {
    /// The last day of January in a leap year, at 23:30 UTC.
    private static let now = Date(timeIntervalSince1970: 1_706_743_800.25)

    /// The stubs as they are, after a file, and after seeds.
    private func engines(_ stubs: Stubs) throws -> [Engine] {
        let variables = try SeedEncoder.variables(for: Stubs(unmatched: .fail) { stubs })
        return [
            try Engine(stubs), try Engine(file: SeedEncoder.fileText(for: stubs) { SeedEncoder.exactBody($1) }),
            Seeds(arguments: [], environment: variables).engine,
        ]
    }

    @Test(arguments: [
        ("now", "2024-01-31T23:30:00Z"),
        ("now offset='-90 minutes'", "2024-01-31T22:00:00Z"),
        ("now offset='1 month' format='EEE, d MMM yyyy'", "Thu, 29 Feb 2024"),
        ("now offset='+2 weeks' format=yyyy-MM-dd", "2024-02-14"),
        ("now format='yyyy-MM-dd'T'HH:mm:ss.SSS'  offset=\"-1 years\"", "2023-01-31T23:30:00.250"),
        ("now timezone=Europe/Berlin", "2024-02-01T00:30:00+01:00"),
        ("now timezone=Europe/Berlin offset='90 days'", "2024-05-01T00:30:00+02:00"),
        ("now format=seconds", "1706743800"),
        ("now format=milliseconds offset='1 second'", "1706743801250"),
        ("origin", api), ("url", api + "/a/b%20c?q=1"), ("url.path", "/a/b%20c"), ("url.target", "/a/b%20c?q=1"),
        ("url.1", "b%20c"), ("method", "POST"), ("body", "{{now}}"), ("query.page default='none yet'", "none yet"),
    ])
    func aPlaceholderIsFilled(field: String, value: String) throws {
        let stubs = Stubs([Stub.post("/**?*").text("{{\(field)}}").templated()]).fixingNow(at: Self.now)
        for engine in try engines(stubs) {
            #expect(engine.answer("POST \(api)/a/b%20c?q=1", body: "{{now}}") == "200 " + value)
        }
    }

    @Test func aCountIsANumberUnlessItIsAskedForAsText() throws {
        let engine = try Engine(
            file: """
                {"now": "2024-01-01T01:00:00+01:00", "stubs": [{"request": "/", "response": {"template": true,
                  "json": ["{{now format=seconds}}", "{{now format=seconds as=text}}", "{{now}}", "{{body}}"]}}]}
                """)
        #expect(engine.answer("POST /", body: "\"") == #"200 [1704067200,"1704067200","2024-01-01T00:00:00Z","\""]"#)
    }

    @Test(arguments: [
        (Stub.get("/").text("{{now offset='1 eon'}}").templated(), "is no offset"),
        (Stub.get("/").text("{{now offset='9999999 years'}}").templated(), "is no offset"),
        (Stub.get("/").text("{{now format=unix}}").templated(), "is no date format"),
        (Stub.get("/").text("{{now timezone=Mars}}").templated(), "is no time zone"),
        (Stub.get("/").text("{{now fromat=yyyy}}").templated(), "has an unknown option"),
        (Stub.get("/").matching(header: "A", .regex("(")), "is no regular expression"),
        (Stub.get("/").matching(json: ["a": ValueCondition.regex("[")]), "is no regular expression"),
        (Stub.get("/**").matching(urlRegex: "https://a.test/.*"), "starts at the path's /"),
    ])
    func aMistakeIsRefused(stub: Stub, cause: String) {
        #expect(thrown { try Engine(Stubs([stub])) }.contains(cause))
    }

    @Test(arguments: [
        ("a class", #"/posts/\d+"#, "/posts/**", "/posts/12", "/posts/12?a"),
        ("anchors and escapes", #"^/v1\.1/a/?(\?.*|$)"#, "/v1.1/**", "/v1.1/a?b=1", "/v1x1/a"),
        ("alternatives", "/a/b|/c/d", "/**", "/c/d", "/a/d"),
        ("a group and alternatives", "/a/(b)|/c", "/**", "/c", "/a/c"),
        ("a repeated slash", "/a/*b", "/**", "/ab", "/b"),
        ("an optional slash", "/a/{0,1}b", "/**", "/ab", "/a//b"), ("a flag", "(?i)/a/b", "/**", "/A/B", "/A/C"),
        ("an escaped letter", #"/a/\x62"#, "/a/**", "/a/b", "/a/c"),
        ("a slash in the query", #"/a\?b=/c/.*"#, "/**", "/a?b=/c/d", "/a"),
    ])
    func aURLIsMatchedWholeAndFiledByItsStart(name: String, regex: String, route: String, hit: String, miss: String)
        throws
    {
        let stub = Stub.get("/**").matching(urlRegex: regex)
        #expect(stub.pattern.url == route)
        for engine in try engines([stub]) {
            #expect([engine.answer(api + hit), engine.answer(api + miss)] == ["200", "miss"])
        }
    }

    @Test func aRegexStandsWhereAGlobDoes() throws {
        let digits = ValueCondition.regex(#"\d+"#)
        let stub = Stub.post("/**").matching(pathRegex: "/a+").matching(query: ["q": digits]).matching(
            header: "H", digits
        )
        .matching(json: ["list": ["[1]": digits]]).matching(textLike: .regex(".*x.*")).matching(textLike: .glob("*y*"))
        for engine in try engines([stub]) {
            func answer(_ target: String = "/aa?q=1", header: String = "2", list: String = "\"xy\",\n3,0") -> String {
                engine.answer("POST " + api + target, body: "{\"list\":[\(list)]}", headers: ["H": header])
            }
            #expect(answer() == "200")
            let misses = [
                answer("/ab?q=1"), answer("/aa?q=1x"), answer(header: "x2"), answer(list: #""xy""#),
                answer(list: #""x",3"#),
            ]
            #expect(Set(misses) == ["miss"])
        }
    }

    @Test func aRunawayMatchFailsItsRequestOnly() throws {
        let engine = try Engine(Stubs([.get("/**"), .get("/**").matching(urlRegex: "/(a+)+b?")], unmatched: .network))
        let explanation = engine.outcome(api + "/" + String(repeating: "a", count: 60) + "c").explanation
        #expect(explanation?.contains("ran past the limit of 0.5 seconds") == true)
        #expect(engine.answer(api + "/c") == "200")
    }

    @Test func aPriorityGoesBeforeSpecificity() throws {
        var leave = Stub.post("/leave")
        leave.response.setStates = ["left"]
        let stubs: Stubs = [
            .get("/**").text("first").priority(1).unless("left"), .get("/a").text("exact").priority(5),
            .get("/*").text("later").priority(5), .get("/b/**").text("plain"), leave,
        ]
        for engine in try engines(stubs) {
            let answers = ["GET /a", "POST /leave", "GET /a", "GET /b"].map { engine.answer($0) }
            #expect(answers == ["200 first", "200", "200 later", "200 plain"])
        }
    }
}
