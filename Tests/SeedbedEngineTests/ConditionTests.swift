import SeedbedEngine
import Testing

struct ConditionTests {
    @Test(arguments: [
        (#"{"a":1}"#, #"{"b":2,"a":1}"#, true), (#"{"a":1}"#, #"{"a":"1"}"#, false),
        (#"{"a":1.10}"#, #"{"a":11e-1}"#, true),
        (#"[1,2]"#, #"[2,1]"#, false), (#"[1]"#, #"[1,2]"#, false), (#"[{"a":1}]"#, #"[{"a":1,"b":2}]"#, true),
        (#"{"a":{"$any":true}}"#, #"{"a":null}"#, true), (#"{"a":{"$any":true}}"#, #"{}"#, false),
        (#"{"id":9007199254740993}"#, #"{"id":9007199254740992}"#, false), (#"{}"#, "not json", false),
        (#"{"a":"é"}"#, #"{"a":"\u00e9"}"#, true),
    ])
    func json(condition: String, body: String, matches: Bool) throws {
        #expect(
            try Engine([.post("/p").matching(json: condition)]).answer("POST \(api)/p", body: body)
                == (matches ? "200" : "miss"))
    }

    @Test func headers() throws {
        let engine = try Engine([.get("/p").matching(header: "X-A", "1").matching(header: "X-B")])
        #expect(engine.answer(api + "/p", headers: ["x-a": "1", "X-B": "", "Other": "2"]) == "200")
        #expect(engine.answer(api + "/p", headers: ["x-a": "2", "X-B": ""]) == "miss")
        #expect(engine.answer(api + "/p", headers: ["x-a": "1"]) == "miss")
    }

    @Test func formFieldsInEitherEncoding() throws {
        let engine = try Engine([.post("/p").matching(form: "name", "a b")])
        #expect(engine.answer("POST \(api)/p", body: "x=1&name=a+b") == "200")
        #expect(engine.answer("POST \(api)/p", body: "name=a%2Bb") == "miss")
        let multipart = "--B\r\nContent-Disposition: form-data; name=\"name\"\r\n\r\na b\r\n--B--\r\n"
        #expect(
            engine.answer(
                "POST \(api)/p", body: multipart, headers: ["Content-Type": "multipart/form-data; boundary=B"]) == "200"
        )
    }

    @Test func text() throws {
        let engine = try Engine([.put("/p").matching(text: "hi")])
        #expect(["hi", "hi!"].map { engine.answer("PUT \(api)/p", body: $0) } == ["200", "miss"])
    }

    @Test func twoGraphQLOperationsOnOneURL() throws {
        let engine = try Engine(Stubs(["Feed", "Me"].map { .route("/graphql").matching(graphQL: $0).text($0) }))
        #expect(
            engine.answer("POST \(api)/graphql", body: #"{"operationName":"Me","query":"query Feed{a} query Me{b}"}"#)
                == "200 Me")
        #expect(
            engine.answer(
                "POST \(api)/graphql", body: ##"{"query":"# query Me\nfragment F on T{query} query Feed($a:Int){a}"}"##)
                == "200 Feed")
        #expect(engine.answer("\(api)/graphql?operationName=Feed&variables=%7B%7D") == "200 Feed")
        #expect(engine.answer("\(api)/graphql?query=query+Me%7Bb%7D") == "200 Me")
        #expect(engine.answer("POST \(api)/graphql", body: #"{"query":"{a}"}"#) == "miss")
    }

    @Test func aSequenceRepeatsItsLastAndSetsAState() throws {
        let engine = try Engine([
            .get("/posts").text("none"), .get("/posts").when("posted").text("one"),
            .post("/posts").status(500).then(.status(201)).setting("posted"), .delete("/posts").clearing("posted"),
        ])
        let answers = ["GET", "POST", "GET", "POST", "GET", "POST", "DELETE", "GET"].map {
            engine.answer("\($0) \(api)/posts")
        }
        #expect(answers == ["200 none", "500", "200 none", "201", "200 one", "201", "200", "200 none"])
    }

    @Test func sequencesAndStatesAdvanceAtomically() throws {
        let engine = try Engine([
            (1..<500).reduce(Stub.get("/next").text("0")) { $0.then(.text("\($1)")) },
            .get("/lock").status(201).setting("taken"), .get("/lock").when("taken").status(409),
        ])
        let answers = Locked<[String]>([])
        DispatchQueue.concurrentPerform(iterations: 500) { _ in
            let pair = [engine.answer(api + "/next"), engine.answer(api + "/lock")]
            answers.withLock { $0 += pair }
        }
        #expect(Set(answers.value) == Set((0..<500).map { "200 \($0)" } + ["201", "409"]))
        #expect(answers.value.count { $0 == "201" } == 1)
    }
}
