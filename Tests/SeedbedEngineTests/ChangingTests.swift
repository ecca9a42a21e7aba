import SeedbedHost
import TestSupport
import Testing

/// Changing a stub's own JSON body, and asking for exact JSON.
struct ChangingTests {
    private struct Profile: Encodable {
        var displayName = "Ann"
    }

    private let home = #"{"posts":[{"kind":"text","n":1.10},{"kind":"text"}],"next":"a"}"#

    private func body(of stub: Stub) throws -> String { try String(Engine([stub]).answer(api + "/a").dropFirst(4)) }

    @Test func placesChangeAndAllElseStays() throws {
        let stub = Stub.get("/a").json(home)
        #expect(
            try body(of: stub.changing(["posts[0].kind": "poll", "next": nil]))
                == #"{"posts":[{"kind":"poll","n":1.10},{"kind":"text"}],"next":null}"#)
        #expect(
            try body(of: stub.changing(["$.posts[*].kind": 1]).changing(["posts.1": Profile(), "$['next']": [true]]))
                == #"{"posts":[{"kind":1,"n":1.10},{"displayName":"Ann"}],"next":[true]}"#)
    }

    @Test func aQuestionMarkAddsAKey() throws {
        #expect(
            try body(of: .get("/a").json(home).changing(["posts[*].n?": 2]))
                == #"{"posts":[{"kind":"text","n":2},{"kind":"text","n":2}],"next":"a"}"#)
    }

    @Test func aModelTextAndAFileAreAlike() throws {
        let scratch = try Scratch()
        let file = try scratch.write("me.json", "\u{FEFF}{\r\n  \"displayName\": \"Ann\"\r\n}")
        for stub in [Stub.get("/a").json(Profile()), .get("/a").json(#"{"displayName":"Ann"}"#), .get("/a").file(file)]
        {
            #expect(try body(of: stub.changing(["displayName": "Bob"])) == #"{"displayName":"Bob"}"#)
            #expect(try body(of: stub.patching(json: ["displayName": nil, "age": 3])) == #"{"age":3}"#)
        }
    }

    @Test func pathsAndValuesFollowTheSetsEncoder() throws {
        let encoder = JSONEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        let stub = Stub.get("/a").json(Profile()).changing(["display_name": Profile()])
        let engine = try Engine(Stubs([stub], encoder: encoder))
        #expect(engine.answer(api + "/a") == #"200 {"display_name":{"display_name":"Ann"}}"#)
    }

    @Test(arguments: [
        ("posts[0].knd", #"$.posts[0] has no "knd"; did you mean "kind"?"#),
        ("posts[2].kind", "$.posts is a list of 2 items"),
        ("next.page", "$.next is of the type string"), ("posts[-1]", "$.posts is a list"),
        ("posts[", "is no JSON path"),
    ])
    func aPathThatLeadsNowhereIsAnErrorAtTheStubsLine(path: String, cause: String) {
        let message = thrown { try body(of: .get("/a").json(home).changing([path: 1])) }
        #expect(
            message.hasPrefix("GET /a (ChangingTests.swift:\(#line - 1)): cannot change") && message.contains(cause))
    }

    @Test(arguments: [Stub.get("/a"), .get("/a").network(), .get("/a").chunk("{}"), .get("/a").text("plain")])
    func thereMustBeAJSONBody(stub: Stub) {
        #expect(thrown { try body(of: stub.changing(["a": 1])) }.contains("body to change"))
    }

    @Test func exactJSONTakesNoFurtherKeys() throws {
        let wanted: [String: Any?] = ["a": [["b": 1]], "meta": ValueCondition.any, "old": ValueCondition.absent]
        let stubs: Stubs = [
            .post("/a").matching(json: wanted, exactly: true).text("exact"),
            .post("/a").matching(json: "{}").text("loose"),
        ]
        let seeded = Seeds(arguments: [], environment: try SeedEncoder.variables(for: stubs)).engine
        let bodies = [
            #"{"meta":{"x":1},"a":[{"b":1.0}]}"#, #"{"meta":1,"a":[{"b":1,"c":2}]}"#,
            #"{"meta":1,"a":[{"b":1}],"z":null}"#,
        ]
        for engine in [try Engine(stubs), seeded] {
            #expect(bodies.map { engine.answer("POST \(api)/a", body: $0) } == ["200 exact", "200 loose", "200 loose"])
        }
    }

    @Test func aMissNamesTheFurtherKey() throws {
        let engine = try Engine([.post("/a").matching(json: Profile(), exactly: true)])
        let miss = engine.outcome("POST \(api)/a", body: #"{"displayName":"Ann","isAdmin":true}"#).explanation
        #expect(miss?.hasSuffix("json $.isAdmin: the request has this key, the stub takes no further keys") == true)
    }
}
