import SeedbedEngine
import TestSupport
import Testing

struct RequestBuilderTests {
    private static let post = Stub.post("/p")

    private func answers(_ stub: Stub, to bodies: String...) throws -> [String] {
        let engine = try Engine([stub])
        return bodies.map { engine.answer("POST \(api)/p", body: $0) }
    }

    @Test func dataIsJSON() throws {
        let data = Data(#"{"a":1}"#.utf8)
        for stub in [Self.post.matching(json: data), Self.post.matching(json: data, encoder: JSONEncoder())] {
            #expect(try answers(stub, to: #"{"a":1,"b":2}"#, #"{"a":2}"#) == ["200", "miss"])
        }
    }

    @Test func jsonConditionsAddUp() throws {
        let stub = Self.post.matching(json: #"{"a":{"x":1},"g":{"$glob":"a*"},"l":[{"i":1}],"n":1}"#)
            .matching(json: #"{"a":{"y":2},"g":"ab","l":[{"j":2}],"n":{"$any":true}}"#)
        #expect(
            stub.pattern.conditions.outline.json?.compactText()
                == #"{"a":{"x":1,"y":2},"g":"ab","l":[{"i":1,"j":2}],"n":1}"#)
        let both = Self.post.matching(json: ["a": 1]).matching(json: ["b": 2])
        #expect(try answers(both, to: #"{"a":1,"b":2}"#, #"{"a":1}"#, #"{"b":2}"#) == ["200", "miss", "miss"])
    }

    @Test func severalValuesOfAHeaderMustAllBeInItsList() throws {
        let engine = try Engine([.get("/p").matching(header: "Accept", "a/b").matching(header: "accept", "c/d")])
        #expect(["c/d, a/b", "a/b"].map { engine.answer(api + "/p", headers: ["Accept": $0]) } == ["200", "miss"])
    }

    @Test func aLiteralMayMixTypes() throws {
        struct Author: Encodable { let name = "Ann" }
        let (id, none): (Int, String?) = (7, nil)
        let stub = Self.post.matching(json: [
            "id": id, "title": "x", "tags": [nil, true, 1.5], "by": Author(), "at": none, "key": ValueCondition.absent,
            "more": ["a": [], "b": [:]],
        ])
        #expect(
            stub.pattern.conditions.outline.json?.compactText()
                == #"{"at":null,"by":{"name":"Ann"},"id":7,"key":{"$absent":true},"more":{"a":[],"b":{}},"#
                + #""tags":[null,true,1.5],"title":"x"}"#)
    }

    @Test func whatJSONSerializationMadeKeepsItsTypes() throws {
        let text = #"{"a":[true,1,0,1.5,"1",null],"b":{"c":false}}"#
        let object = try #require(JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any])
        #expect(Self.post.matching(json: object).pattern.conditions.outline.json?.compactText() == text)
    }

    /// Each is met by the request in `everyPairMeansBoth`, and by no request that lacks what it names.
    private static let calls: [@Sendable (Stub) -> Stub] = [
        { $0.matching(header: "A", "1") }, { $0.matching(header: "a") }, { $0.matching(header: "A", .glob("1*")) },
        { $0.matching(header: "B", .absent) }, { $0.matching(form: "f", .absent) }, { $0.matching(json: ["n": 1]) },
        { $0.matching(json: #"{"operationName":"Q"}"#) }, { $0.matching(graphQL: "Q") },
        { $0.matching(text: #"{"operationName":"Q","n":1}"#) }, { $0.matching { $0.header("C") == nil } },
    ]

    @Test func everyPairMeansBoth() throws {
        let good = #"{"operationName":"Q","n":1}"#
        let requests: [(body: String, headers: [String: String])] = [
            (good, ["A": "1"]), (good, [:]), (good, ["A": "12"]), (good, ["A": "1", "B": "1"]),
            (good, ["A": "1", "C": "1"]), (#"{"n":1}"#, ["A": "1"]), (#"{"operationName":"Q"}"#, ["A": "1"]),
            ("f=1", ["A": "1"]),
        ]
        func matches(_ stub: Stub) throws -> [Bool] {
            let engine = try Engine([stub])
            return requests.map { engine.answer("POST \(api)/p", body: $0.body, headers: $0.headers) == "200" }
        }
        let alone = try Self.calls.map { try matches($0(Self.post)) }
        for (first, one) in zip(Self.calls, alone) {
            #expect(one[0])
            #expect(one.contains(false))
            for (second, other) in zip(Self.calls, alone) {
                #expect(try matches(second(first(Self.post))) == zip(one, other).map { $0 && $1 })
            }
        }
    }

    @Test(arguments: [
        (post.matching(json: ["a": [1]]).matching(json: ["a": [2]]), "ask for different values at $.a[0]"),
        (post.matching(json: ["a": 1]).matching(json: ["a": ValueCondition.absent]), "different values at $.a"),
        (post.matching(json: [1]).matching(json: [1, 2]), "different values at $;"),
        (post.matching(text: "a").matching(text: "b"), "a body cannot be two different texts"),
        (post.matching(graphQL: "A").matching(graphQL: "B"), #"an operation cannot be both "A" and "B""#),
        (post.matching(header: "A").matching(header: "a", .absent), "cannot be both absent and present"),
        (post.matching(form: "f", .absent).matching(form: "f", "1"), "cannot be both absent and present"),
        (post.matching(json: Data([1])).matching(json: "{}"), "the JSON condition:1:1: expected a JSON value"),
        (post.matching(json: ["a": 1, "b": [0..<1, { 1 }]]), "at $.b[1] is not JSON; make it Encodable"),
        (post.times(0), "times must be from 1 to"), (post.times(1).times(2), "times is given twice"),
        (post.status(500).times(2).then(.status(200)), "times limits the whole stub, so then cannot follow it"),
        (post.then(.status(201)).times(1), "the last of the 2 responses would never be sent"),
    ])
    func aContradictionIsAnErrorAtItsLine(stub: Stub, cause: String) {
        let message = thrown { try Engine([stub]) }
        #expect(message.contains(cause))
        #expect(message.hasPrefix("POST /p (RequestBuilderTests.swift:"))
    }
}
