import SeedbedHost
import TestSupport
import Testing

struct WildcardTests {
    @Test(arguments: [
        ("Bearer *", "Bearer abc", true), ("Bearer *", "Bearer ", true), ("Bearer *", "bearer abc", false),
        ("a*b*c", "a-b-b-c", true), ("a*b*c", "a-c-b", false), ("ab*ba", "aba", false), ("*", "", true),
        ("é*🌱", "é日本🌱", true), (#"2\*3"#, "2*3", true), (#"2\*3"#, "2x3", false), (#"a\\*"#, #"a\b"#, true),
        (#"C:\x*"#, #"C:\xy"#, true), ("{id}?", "7x", false), ("exact", "exactly", false),
    ])
    func aGlobMatchesAlikeInEveryPlace(pattern: String, value: String, matches: Bool) throws {
        let stub = Stub.post("/p")
        let json = JSON.fields(["v": .string(value)]).compactText()
        let answers = [
            try Engine([stub.matching(header: "V", .glob(pattern))]).answer("POST \(api)/p", headers: ["v": value]),
            try Engine([stub.matching(form: "v", .glob(pattern))])
                .answer("POST \(api)/p", body: "v=" + percentEncoded(value)),
            try Engine([stub.matching(json: ["v": ValueCondition.glob(pattern)])]).answer("POST \(api)/p", body: json),
        ]
        #expect(answers == Array(repeating: matches ? "200" : "miss", count: 3))
    }

    @Test(arguments: [
        (#"{"a":{"$absent":true}}"#, #"{"b":1}"#, true), (#"{"a":{"$absent":true}}"#, #"{"a":null}"#, false),
        (#"{"a":{"b":{"$absent":true}}}"#, "{}", false), (#"{"a":{"$absent":true}}"#, "", false),
        (#"{"$absent":true}"#, "", true), (#"{"$absent":true}"#, "{}", false),
        (#"[1,{"$absent":true}]"#, "[1]", true), (#"[1,{"$absent":true}]"#, "[1,2]", false),
        (#"{"a":{"$glob":"1*"}}"#, #"{"a":12}"#, false), (#"{"a":{"$gt":1}}"#, #"{"a":{"$gt":1}}"#, true),
    ])
    func inJSON(condition: String, body: String, matches: Bool) throws {
        let engine = try Engine([.post("/p").matching(json: condition)])
        #expect(engine.answer("POST \(api)/p", body: body) == (matches ? "200" : "miss"))
    }

    @Test func aFileSpellsThemAndTheyTravel() throws {
        let text = """
            {"stubs": [{"request": {"url": "/p", "headers": {"A": {"$glob": "x*"}, "B": {"$absent": true}},
                                    "form": {"f": {"$absent": true}}}, "times": 1, "response": {"status": 204}}]}
            """
        let stubs = try StubFile.parse(Data(text.utf8), name: "s.json", folder: ".")
        let seeds = try Seeds(arguments: [], environment: SeedEncoder.variables(for: stubs))
        _ = try seeds.engine.add(Stubs(unmatched: .fail))
        #expect(
            seeds.engine.outcome("PUT \(api)/p", body: "f=1", headers: ["A": "y", "B": "2"]).explanation == """
                No stub matches PUT \(api)/p
                Nearest: /p (s.json:1)
                  header A: the request has "y", the stub wants text like "x*"
                  header B: the request has "2", the stub wants none
                  form "f": the request has "1", the stub wants none
                """)
        #expect((0..<2).map { _ in seeds.engine.answer("PUT \(api)/p", headers: ["A": "xy"]) } == ["204", "miss"])
    }

    @Test func aGlobMatchesOneCookieOfMany() throws {
        let engine = try Engine([.get("/p").matching(header: "Cookie", .glob("id=4*"))])
        #expect(
            ["a=1; id=42", "a=1; id=7"].map { engine.answer(api + "/p", headers: ["Cookie": $0]) } == ["200", "miss"])
    }

    @Test(arguments: [
        (#""json": {"a": {"$glob": 1}}"#, "stubs[0].request.json: $glob takes a string and stands alone"),
        (#""json": {"a": {"$absent": false}}"#, "stubs[0].request.json: $absent stands alone"),
        (#""json": [{"$absent": true}, 1]"#, "$absent can stand only at its end"),
        (#""headers": {"A": {"$like": "x"}}"#, #"stubs[0].request.headers.A: expected a string, {"$any": true}"#),
        (#""headers": {"A": "1", "a": {"$absent": true}}"#, #"the header "A" cannot be both absent and present"#),
    ])
    func aMistakeNamesItsPlace(condition: String, message: String) {
        let text = #"{"stubs": [{"request": {"url": "/p", \#(condition)}, "response": {}}]}"#
        #expect(thrown { try Engine(file: text) }.contains(message))
    }

    @Test(arguments: [
        ("api*.example.com", ["api.example.com", "api12.example.com"], ["web.example.com", "api.eu.example.com"]),
        ("api.*.example.com", ["api.eu.example.com"], ["api.example.com", "api.a.b.example.com", "x.eu.example.com"]),
        ("*.cdn*.example.com", ["a.b.cdn1.example.com"], ["cdn1.example.com", "a.web.example.com"]),
        ("*-dev.example.com:8443", ["a-dev.example.com:8443"], ["a-dev.example.com", "a-dev.example.com.other.test"]),
    ])
    func inAHost(pattern: String, matching: [String], others: [String]) throws {
        let stubs: Stubs = [.get("https://\(pattern)/p")]
        let seeded = try Seeds(arguments: [], environment: SeedEncoder.variables(for: stubs)).engine
        for host in matching { #expect(seeded.answer("https://\(host)/p") == "200", "\(host)") }
        for host in others { #expect(seeded.answer("https://\(host)/p") == "miss", "\(host)") }
    }

    @Test(arguments: ["*", "api*", "example.*", "a**.example.com", "*."])
    func aHostMustEndInAName(host: String) {
        #expect(thrown { try Engine([.get("https://\(host)/p")]) }.contains("is not a host; write a name"))
    }

    @Test func aNarrowerHostWins() throws {
        let hosts = ["api1.example.com", "api*.example.com", "*.example.com"]
        let engine = try Engine(Stubs(hosts.map { .get("https://\($0)/p").text($0) }))
        #expect(
            ["api1", "api2", "web"].map { engine.answer("https://\($0).example.com/p") } == hosts.map { "200 " + $0 })
    }

    @Test func aQueryHasParameters() throws {
        let engine = try Engine([.get("/p/{kind}?id={id}&q=user:{name}")])
        #expect(engine.answer(api + "/p/a?q=user:J%C3%B6rg+M&id=7") == "200")
        #expect(engine.history.entries[0].request.pathParameters == ["kind": "a", "id": "7", "name": "Jörg M"])
        #expect(engine.answer(api + "/p/a?q=user:x") == "miss")
    }

    @Test(arguments: [#"{"a":1}"#, "{}", "{posts{id}}", "%7Bid%7D", "{a"])
    func otherBracesInAQueryAreLiteral(value: String) throws {
        let engine = try Engine([.get("/p?v=" + value)])
        #expect([value, "7"].map { engine.answer(api + "/p?v=" + $0) } == ["200", "miss"])
    }
}
