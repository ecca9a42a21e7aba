import SeedbedHost
import TestSupport
import Testing

struct WireMockTests: ReadsMappings {
    @Test(arguments: [
        ("a literal URL", #""url": "/a*?b=1&c=2""#, ["/a*?b=1&c=2"], ["/a*?c=2&b=1", "/ab?b=1&c=2", "/a*"]),
        ("a path", #""urlPath": "/a""#, ["/a", "/a?b"], ["/a/"]),
        ("a URL pattern", #""urlPattern": "/a/[0-9]+""#, ["/a/1"], ["/a/1?b", "/a/x"]),
        ("a path pattern", #""urlPathPattern": "/a/.*b""#, ["/a/c/b?c"], ["/a/c?b"]),
        ("a negation", #""queryParameters": {"q": {"doesNotMatch": "a+"}}"#, ["/", "/?q=b"], ["/?q=aa"]),
        (
            "any case", #""queryParameters": {"q": {"equalTo": "a.b", "caseInsensitive": true}}"#, ["/?q=A.b"],
            ["/", "/?q=axb"]
        ),
        (
            "two matchers", #""queryParameters": {"q": {"and": [{"contains": "a"}, {"contains": "*"}]}}"#, ["/?q=*a"],
            ["/?q=ab"]
        ),
        (
            "a path parameter", #""urlPathTemplate": "/f/{a}", "pathParameters": {"a": {"equalTo": "n.1"}}"#,
            ["/f/n.1?q"],
            ["/f/nx1", "/f/n.1/x"]
        ),
        (
            "two path parameters",
            #""urlPathTemplate": "/{a}/{b}.json", "pathParameters": {"a": {"contains": "x"}, "b": {"matches": "^\\d+$"}}"#,
            ["/axb/12.json"], ["/a/12.json", "/x/1x.json", "/x/1.2.json"]
        ),
        (
            "a negated path parameter",
            #""urlPathTemplate": "/{a}/{b}", "pathParameters": {"a": {"doesNotContain": "x"}}"#, ["/a/x"], ["/x/a"]
        ),
        (
            "exactly these values", #""queryParameters": {"q": {"hasExactly": [{"equalTo": "1"}, {"contains": "2"}]}}"#,
            ["/?q=22&r&q=1"],
            ["/", "/?q=1", "/?q=1&q=2&q=3", "/?q=1&q=3"]
        ),
        (
            "these values among others",
            #""queryParameters": {"q": {"includes": [{"equalTo": "1"}, {"equalTo": "2"}]}}"#, ["/?q=3&q=2&q=1"],
            ["/?q=1"]
        ),
    ])
    func urls(name: String, request: String, hits: [String], misses: [String]) throws {
        try check(request, hits, misses) { $0.answer(api + $1) }
    }

    @Test(arguments: [
        (#"{"matches": "^a.*z$"}"#, ["s=az", "x=1; s=abz; y=2"], ["s=a; y=z", "xs=az"]),
        (#"{"absent": true}"#, ["x=1; ys=2"], ["x=1; s=2"]),
        (#"{"doesNotContain": "a"}"#, ["s=b; t=a"], ["t=b", "s=a"]),
    ])
    func cookies(matcher: String, hits: [String], misses: [String]) throws {
        try check(#""cookies": {"s": \#(matcher)}"#, hits, misses) { $0.answer("/", headers: ["Cookie": $1]) }
    }

    @Test(arguments: [
        ("two text matchers", #"{"matches": "a*"}, {"doesNotContain": "aaa"}"#, ["aa"], ["", "aaa", "ab"]),
        (
            "equal JSON", #"{"equalToJson": "{\"a\": [1, 2]}"}"#, [#"{"a":[1,2]}"#],
            [#"{"a":[2,1]}"#, #"{"a":[1,2],"b":1}"#]
        ),
        ("a placeholder", #"{"equalToJson": {"a": "${json-unit.any-string}"}}"#, [#"{"a":""}"#], [#"{"a":1}"#]),
        (
            "any order and extra elements",
            #"{"equalToJson": {"a": [1, 2]}, "ignoreArrayOrder": true, "ignoreExtraElements": true}"#,
            [#"{"a":[2,1,3],"b":1}"#], [#"{"a":[1]}"#]
        ),
        (
            "an empty list and extra elements", #"{"equalToJson": {"a": []}, "ignoreExtraElements": true}"#,
            [#"{"a":[1]}"#], [#"{"a":1}"#]
        ),
        (
            "a path", #"{"matchesJsonPath": "$.a[1]['b c']"}"#, [#"{"a":[0,{"b c":0}]}"#],
            [#"{"a":[0,{"b c":null}]}"#, "{}"]
        ),
        (
            "a path that equals", #"{"matchesJsonPath": {"expression": "$.a", "equalTo": "5"}}"#,
            [#"{"a":5}"#, #"{"a":"5"}"#], [#"{"a":55}"#]
        ),
        (
            "a path that matches", #"{"matchesJsonPath": {"expression": "$.a", "matches": "x|n.*"}}"#,
            [#"{"a":"x"}"#, #"{"a":"null"}"#],
            [#"{"a":null}"#, #"{"a":"xx"}"#, "{}"]
        ),
        (
            "a path that does not match", #"{"matchesJsonPath": {"expression": "$.a", "doesNotMatch": "x"}}"#,
            [#"{"a":"y"}"#],
            [#"{"a":"x"}"#, #"{"a":null}"#, "{}"]
        ),
        (
            "an absent path", #"{"matchesJsonPath": {"expression": "$.a.b", "absent": true}}"#, ["{}", #"{"a":{}}"#],
            [#"{"a":{"b":1}}"#]
        ),
        ("a filter", #"{"matchesJsonPath": "$[?(@.a == 'x' && @.b == 1)]"}"#, [#"{"a":"x","b":1}"#], [#"{"a":"x"}"#]),
    ])
    func bodies(name: String, patterns: String, hits: [String], misses: [String]) throws {
        try check(#""bodyPatterns": [\#(patterns)]"#, hits, misses) { $0.answer("POST /", body: $1) }
    }

    @Test func aHeadersValuesAreItsList() throws {
        let request = #""headers": {"X": {"hasExactly": [{"equalTo": "a"}, {"matches": "b.*"}]}}"#
        try check(request, ["a, b", "bc,a"], ["a", "a, b, c", "ab, b"]) { $0.answer("/", headers: ["X": $1]) }
    }

    @Test func aFormHasExactlyItsValues() throws {
        let request = #""formParameters": {"a": {"hasExactly": [{"equalTo": "1"}]}}"#
        try check(request, ["a=1&b=2"], ["a=1&a=2"]) {
            $0.answer("POST /", body: $1, headers: ["Content-Type": MediaType.form])
        }
    }

    @Test func getOrHeadIsBoth() throws {
        try check(#""method": "GET_OR_HEAD", "url": "/a""#, ["GET", "HEAD"], ["POST"]) { $0.answer("\($1) /a") }
    }

    @Test(arguments: ["basicAuth", "basicAuthCredentials"])
    func credentials(key: String) throws {
        try check(#""\#(key)": {"username": "a", "password": "b"}"#, ["Basic YTpi"], ["Basic YTpj"]) {
            $0.answer("/", headers: ["Authorization": $1])
        }
    }

    @Test func anEmptyListAsksForNoFeature() throws {
        let mapping = #"{"request": {"multipartPatterns": []}, "postServeActions": {}, "serveEventListeners": []}"#
        for engine in try engines(stubs(mapping)) { #expect(engine.answer("/") == "200") }
    }

    @Test(arguments: [
        (#"\d\w\s"#, ["1_ "], ["٣a ", "1é ", "1a\u{A0}"]),
        (#"[\D]\W"#, ["٣é"], ["1é"]),
        ("(?i)aé+", ["Aéé"], ["aÉ"]),
        ("(?iu)é", ["É"], ["e"]),
        (#"(?U)\d"#, ["٣"], ["a"]),
        (#"\{"a":.*}]"#, [#"{"a":1}]"#], [#"{"a":1]"#]),
        (#"[\w-.]+"#, ["a-b.c"], ["a/b"]),
        (#"[]a&{][^]]"#, ["]b", "&b", "{b"], ["a]"]),
        (#"[:alpha:]"#, [":"], ["b"]),
        (#"[a-f&&[^c]]{2,3}"#, ["ab"], ["ac", "a"]),
        (#"\p{Alpha}\p{Punct}\pL"#, ["a$é"], ["é$é"]),
        (#"\Q\d{\E\x{41}[+--]"#, [#"\d{A,"#], ["1{A,"]),
    ])
    func patternsAreJavas(pattern: String, hits: [String], misses: [String]) throws {
        try check(#""bodyPatterns": [{"matches": \#(JSON.string(pattern).compactText())}]"#, hits, misses) {
            $0.answer("POST /", body: $1)
        }
    }

    @Test func theLastOfARepeatedKeyCounts() throws {
        let request = #""queryParameters": {"a": {"equalTo": "1"}, "a": {"contains": "1", "contains": "2"}}"#
        try check(request, ["/?a=2"], ["/?a=1"]) { $0.answer($1) }
    }

    @Test func prioritiesAndScenariosKeepTheirMeaning() throws {
        let stubs = try stubs(
            #"{"request": {}, "response": {"body": "start"}, "priority": 1, "scenarioName": "s", "requiredScenarioState": "Started", "newScenarioState": "on"}"#,
            #"{"request": {"url": "/a"}, "response": {"body": "exact"}}"#,
            #"{"request": {"urlPattern": "/.*"}, "response": {"body": "later"}}"#,
            #"{"request": {"url": "/back"}, "scenarioName": "s", "newScenarioState": "Started"}"#)
        for engine in try engines(stubs) {
            #expect(
                ["/a", "/a", "/back", "/a"].map { engine.answer($0) } == ["200 start", "200 later", "200", "200 start"])
        }
    }

    @Test func templatesAreTranslated() throws {
        let stubs = try stubs(
            #"""
            {"request": {}, "response": {"headers": {"Location": "{{request.query.s}}://x{{request.url}}"}, "jsonBody": [
              "{{#assign 'f'}}yyyy-MM-dd'T'HHZZZZZ{{/assign}}{{fnow offset='-1 days' format=f}}", "{{now format='unix'}}",
              "{{request.requestLine.baseUrl}}/{{request.path.[0]}}", "{{jsonPath request.body '$.a[0]'}}", "{{request.query.no}}"]}}
            """#)
        for engine in try engines(stubs.fixingNow(at: Date(timeIntervalSince1970: 86400))) {
            let reply = engine.outcome("POST \(api)/p?s=app", body: #"{"a":[7]}"#).sent
            #expect(String(lossy: reply.body) == #"["1970-01-01T00+0000","86400","\#(api)/p","7",""]"#)
            #expect(reply.headers.value("Location") == "app://x/p?s=app")
        }
    }

    @Test func aFormatThatIsNotAssignedYetIsTheUsualOne() throws {
        let stubs = try stubs(#"{"request": {}, "response": {"body": "{{now format=later}}"}}"#)
        #expect(
            try Engine(stubs.fixingNow(at: Date(timeIntervalSince1970: 0))).answer("/") == "200 1970-01-01T00:00:00Z")
    }

    @Test func delaysAndFaults() throws {
        let reply = try stubs(
            #"{"request": {}, "response": {"fault": "EMPTY_RESPONSE", "fixedDelayMilliseconds": 250}}"#
        )
        .all[0].response.reply
        #expect((reply.summary, reply.delay) == ("networkConnectionLost", 0.25))
    }

    @Test(arguments: [("equalTo", "Hi", "Hi"), ("contains", "Hi", ".*Hi.*"), ("matches", "H[a-z]+", "H[a-z]+")])
    func aMissOfAJSONPathShowsWhatTheMappingSays(matcher: String, text: String, shown: String) throws {
        let pattern = #"{"matchesJsonPath": {"expression": "$.title", "\#(matcher)": "\#(text)"}}"#
        let engine = try Engine(stubs(#"{"request": {"url": "/a", "bodyPatterns": [\#(pattern)]}}"#))
        let request = StubRequest(method: "POST", url: "http://a.test/a", body: Data(#"{"title": "No"}"#.utf8))
        #expect(
            engine.explainMiss(request).pieces("\n").last
                == #"  json $.title: the request has "No", the stub wants a match of "\#(shown)""#)
    }

    @Test func aFolderGivesItsFilesAndNoOthers() throws {
        let scratch = try Scratch()
        for name in ["mappings/deep", "__files/pages"] {
            try FileManager.default.createDirectory(atPath: scratch[name], withIntermediateDirectories: true)
        }
        let secret = try scratch.write("secret", "secret")
        try FileManager.default.createSymbolicLink(atPath: scratch["__files/link"], withDestinationPath: secret)
        for name in ["a.txt", "pages/b.txt", "c.txt"] { _ = try scratch.write("__files/" + name, "{{request.method}}") }
        for (name, file) in ["a": "a.txt", "up": "../secret", "link": "link", "b.txt": "pages{{request.url}}"] {
            _ = try scratch.write(
                "mappings/deep/\(name).json",
                #"{"request": {"url": "/\#(name)"}, "response": {"bodyFileName": "\#(file)"}}"#)
        }
        let stubs = try Stubs(file: scratch[""])
        #expect(stubs.warnings.count == 3 && stubs.warnings.allSatisfy { $0.hasSuffix("is outside __files") })
        let engine = try Engine(stubs)
        #expect(
            ["/a", "/b.txt", "/c.txt"].map { engine.answer($0) }
                == ["200 GET", "200 GET", "200 {{request.method}}"])
        for path in ["/up", "/link"] {
            #expect(engine.outcome(path).explanation?.contains("is outside __files") == true)
        }
        let plain = try Stubs(wireMock: scratch["mappings/deep/a.json"], templates: false)
        #expect(try Engine(plain).answer("/a") == "200 {{request.method}}")
    }
}
