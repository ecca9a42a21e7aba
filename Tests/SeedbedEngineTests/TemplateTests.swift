import SeedbedEngine
import TestSupport
import Testing

struct TemplateTests {
    @Test func aMisspelledUnitOfTimeIsRefused() {
        let stub = Stub.get("/").text("{{now offset='2 dayz'}}").templated()
        #expect(thrown { try stub.compiled() }.contains(#""2 dayz" is no offset"#))
    }
    private static let stub = Stub.post("/p/{id}?*")
    private static let body = #"{"n":1.50,"user":{"name":"Ann","tags":["a",null]},"é":true}"#

    private func plan(_ stub: Stub, query value: String = "x") throws -> Reply {
        let outcome = try Engine([stub.templated()])
            .outcome("POST \(api)/p/7?q=\(percentEncoded(value))", body: Self.body, headers: ["x-id": "h"])
        #expect(outcome.explanation == nil)
        return outcome.sent
    }

    @Test(arguments: [
        (#"{"id": "{{path.id}}", "s": "{{ query.q }}/{{header.X-Id}}"}"#, #"{"id": "7", "s": "x/h"}"#),
        (#"["{{json.n}}","{{json.user.tags}}","{{json.user.tags.1}}"]"#, #"[1.50,["a",null],null]"#),
        (#"["n={{json.n}}","{{json.n}}{{json.n}}","{{json.user.tags}}!"]"#, #"["n=1.50","1.501.50","[\"a\",null]!"]"#),
        (#"{"{{json.n}}" : "{{json.\u00e9}}"}"#, #"{"1.50" : true}"#), (#""{{json}}""#, body),
        (#"["\"{{json.n}}\"","\\","{{json.n}}","{{{path.id}}}"]"#, #"["\"1.50\"","\\",1.50,"{7}"]"#),
    ])
    func aJSONBodyIsFilled(template: String, filled: String) throws {
        #expect(String(lossy: try plan(Self.stub.json(template)).body) == filled)
    }

    @Test func aValueStaysTextInItsPlace() throws {
        let value = "a\",\"b\":\"{{uuid}}\r\nX: <i>&;"
        for stub in [
            Self.stub.json(#"{"v":"{{query.q}}"}"#),
            Self.stub.text(#"{"v":{{query.q}}}"#).header("Content-Type", "application/json"),
        ] {
            #expect(
                try JSONDecoder().decode([String: String].self, from: plan(stub, query: value).body) == ["v": value])
        }
        #expect(String(lossy: try plan(Self.stub.text("{{query.q}}"), query: value).body) == value)
        let page = Self.stub.text("<p>{{query.q}}").header("Content-Type", "text/html")
        #expect(String(lossy: try plan(page, query: "<i a=\"&\">").body) == "<p>&lt;i a=&quot;&amp;&quot;&gt;")
        let headers = Self.stub.header("A", "{{query.q}}").header("Set-Cookie", "a={{query.q}}; Secure")
            .header("Location", "/to?v={{query.q}}")
        #expect(
            try plan(headers, query: "a; b&\r\n").headers.map(\.value) == [
                "a; b&%0D%0A", "a=a%3B%20b&%0D%0A; Secure", "/to?v=a%3B%20b%26%0D%0A",
            ])
    }

    @Test(arguments: [
        ("text/event-stream", "data: {{query.q}}\n\n", "data: a\"\ndata: \ndata: id: b\n\n"),
        ("text/event-stream", "\u{FEFF}data:{{query.q}}\r\n\r\n", "data:a\"\ndata: \ndata: id: b\r\n\r\n"),
        ("text/event-stream", "event: {{query.q}}\n: {{query.q}}", "event: a\"%0A%0Aid: b\n: a\"%0A%0Aid: b"),
        (
            "Text/Event-Stream", "data: {\ndata: \"q\":\"{{query.q}}\"}\n\ndata: [{{path.id}}] x\n\n",
            "data: {\ndata: \"q\":" + #""a\"\r\n\rid: b"}"# + "\n\ndata: [7] x\n\n"
        ),
        ("application/x-ndjson", "\"{{json.n}}\"\n[\"{{query.q}}\"]\n", "1.50\n" + #"["a\"\r\n\rid: b"]"# + "\n"),
        ("application/jsonl", "{{query.q}}\n", #""a\"\r\n\rid: b""# + "\n"),
    ])
    func aValueStaysOneValueInAStream(type: String, template: String, filled: String) throws {
        let stub = Self.stub.text(template).header("Content-Type", type)
        #expect(String(lossy: try plan(stub, query: "a\"\r\n\rid: b").body) == filled)
    }

    @Test(arguments: [
        ("Content-Disposition", #"inline; filename="{{query.q}}""#, #"inline; filename="a\\\"; b>,%0A""#),
        ("Content-Disposition", "inline; filename={{query.q}}", "inline; filename=a%5C%22%3B%20b%3E%2C%0A"),
        ("Link", #"</{{query.q}}>; title="{{json.n}}""#, #"</a%5C%22%3B%20b%3E%2C%0A>; title="1.50""#),
        ("ETag", #""{{query.q}}""#, #""a%5C%22%3B%20b>%2C%0A""#),
    ])
    func aValueStaysOneParameterInAHeader(name: String, template: String, filled: String) throws {
        #expect(try plan(Self.stub.header(name, template), query: "a\\\"; b>,\n").headers.value(name) == filled)
    }

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
    func aFileOrARequestWithAByteOrderMarkGivesTheSame(encoding: String.Encoding) throws {
        let scratch = try Scratch()
        let text = try #require("\u{FEFF}[\"é{{json.a}}\"]".data(using: encoding))
        for stub in [Self.stub.file(try scratch.write("a.json", text)), Self.stub.json(text)] {
            #expect(
                try Engine([stub.templated()]).answer("POST \(api)/p/7", body: "\u{FEFF}{\"a\":1}") == #"200 ["é1"]"#)
        }
    }

    @Test func textInAnotherEncodingIsRefusedOnlyIfItHasAPlaceholder() throws {
        let latin = Data([0xE9]) + Data("{{uuid}}".utf8)
        for body in [latin, try #require("{{uuid}}".data(using: .utf16LittleEndian))] {
            let stub = Self.stub.data(body, contentType: "text/plain").templated()
            #expect(thrown { try Engine([stub]) }.contains("has placeholders, but is not UTF-8; save it as UTF-8"))
        }
        #expect(try plan(Self.stub.data(latin, contentType: "image/png")).body == latin)
        #expect(try plan(Self.stub.data(Data([0xE9]), contentType: "text/plain")).body == Data([0xE9]))
    }

    @Test func aPlaceholderThatStartsALocationIsAURL() throws {
        let plan = try plan(Self.stub.redirect(to: "{{query.q}}?id={{path.id}}"), query: "app://back/x")
        #expect(plan.headers.value("Location") == "app://back/x?id=7")
    }

    @Test func aResponseHasOneUUIDAndTheTime() throws {
        let stub = Self.stub.header("X-Id", "{{uuid}}").text("{{uuid}} {{now}}")
        let (first, second) = (try plan(stub), try plan(stub))
        let words = String(lossy: first.body).pieces(" ")
        #expect(UUID(uuidString: words[0]) != nil)
        #expect(first.headers.value("X-Id") == words[0])
        #expect(second.headers.value("X-Id") != words[0])
        #expect(abs(try Date(words[1], strategy: .iso8601).timeIntervalSinceNow) < patience.inSeconds)
    }

    @Test func aFileAsksForItWithAKey() throws {
        let engine = try Engine(
            file: """
                {"stubs": [{"request": "/a", "response": {"template": true, "text": "{{form.name}}"}},
                           {"request": "/b", "response": {"template": false, "text": "{{form.name}}"}}]}
                """)
        #expect(
            ["/a", "/b"].map { engine.answer("POST \(api)\($0)", body: "name=A+B") } == [
                "200 A B", "200 {{form.name}}",
            ])
    }

    @Test(arguments: [
        ("{{query.page}}", #"the query item "page""#), ("{{header.A}}", #"the header "A""#),
        ("{{form.a}}", #"the form field "a""#), ("{{json.user.tags.2}}", #"the JSON value "user.tags.2""#),
    ])
    func aValueThatTheRequestLacksFailsItAndTheTest(template: String, lack: String) throws {
        let engine = try Engine([Self.stub.text(template).templated()])
        #expect(engine.answer("POST \(api)/p/7", body: Self.body).contains("needs \(lack), which the request lacks"))
        #expect(engine.close(reason: "").count == 1)
    }

    @Test(arguments: [
        (stub.text("{{qurey.q}}"), "{{qurey.q}} is no placeholder; did you mean {{query.q}}?"),
        (stub.header("A", "{{path}}"), "the header A: {{path}} is no placeholder; did you mean {{path.NAME}}?"),
        (stub.text("{{path.id}"), #""{{path.id}" opens a placeholder; close it with }}"#),
        (stub.text("{{path.ID}}"), "the URL has no parameter for {{path.ID}}; did you mean {{path.id}}?"),
        (stub.chunk("{{uuid}}"), "a template does not fill chunks"), (stub.network(), "a response answers in one way"),
    ])
    func aMistakeNamesItsLineAndTheFix(stub: Stub, message: String) {
        let text = thrown { try Engine([stub.templated()]) }
        #expect(text.contains("(TemplateTests.swift:"))
        #expect(text.contains(message))
    }
}
