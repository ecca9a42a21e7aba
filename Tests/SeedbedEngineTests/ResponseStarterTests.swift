import SeedbedEngine
import TestSupport
import Testing

struct ResponseStarterTests {
    @Test(arguments: [
        (
            StubResponse.json(["id": 1, "title": "x", "tags": [nil, true]]),
            #"200 {"id":1,"tags":[null,true],"title":"x"}"#
        ),
        (.json([1, "a", nil], status: 201), #"201 [1,"a",null]"#), (.json([:]), "200 {}"), (.json([]), "200 []"),
        (.json("[1, 2]"), "200 [1, 2]"), (.json(["a": 1.0]), #"200 {"a":1}"#), (.data(Data("a".utf8)), "200 a"),
        (.hang(), "hang"), (.network(), "network"), (.redirect(to: "/a", status: 307), "307"),
        (.chunk("a").chunk("b"), "200 ab"), (.event("a"), "200 data: a"), (.delay(.seconds(1)).status(204), "204"),
        (.file("../Compatibility/welcome.txt", status: 404), "404 Welcome"),
    ])
    func aResponseStartsFromAStatusABodyOrAFault(response: StubResponse, answer: String) throws {
        let engine = try Engine([.get("/p").status(500).then(response)])
        #expect((0..<2).map { _ in engine.answer(api + "/p") } == ["500", answer])
    }

    @Test func aPatchMayBeALiteral() throws {
        let stub = Stub.get("/p").network().patching(json: ["plan": "pro", "seats": 3, "trial": nil])
        #expect(
            try Engine([stub]).outcome(api + "/p").alteration?.patch?.compactText()
                == #"{"plan":"pro","seats":3,"trial":null}"#)
    }
}
