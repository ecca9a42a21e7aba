import SeedbedTesting
import TestSupport

/// Where a spec leaves a choice: of a server, an operation, a media type or a branch.
struct ChoiceTests {
    @Test(arguments: [
        (
            "a label", "https://{v}.api.test", "demo", "https://acme.api.test/a",
            ["https://a.b.api.test/a", "https://api.test/a"]
        ),
        (
            "part of a label", "https://s-{v}.api.test:8443", "1", "https://s-22.api.test:8443/a",
            ["https://t-1.api.test:8443/a"]
        ),
        ("a segment", "https://api.test/{v}", "v1.0", "https://api.test/v2/a", ["https://api.test/v2/x/a"]),
        ("the whole host", "https://{v}", "localhost", "https://localhost/a", ["https://other/a"]),
        ("several labels", "https://{v}.test", "eu.api", "https://eu.api.test/a", ["https://other.test/a"]),
        ("the last label", "https://api.{v}", "test", "https://api.test/a", ["https://api.other/a"]),
        ("the port", "https://api.test:{v}", "8443", "https://api.test:8443/a", ["https://api.test:1/a"]),
        ("the origin", "{v}/x", "https://api.test", "https://api.test/x/a", ["https://other.test/x/a"]),
    ])
    func aVariableWithNoEnumStaysInItsLabelOrSegment(
        name: String, url: String, usual: String, hit: String, misses: [String]
    ) throws {
        let api = try spec(
            "openapi: 3.1.0\nservers: [{url: '\(url)', variables: {v: {default: '\(usual)'}}}]\npaths: {/a: {get: {}}}")
        let written = try StubFile.parse(
            Data(SeedEncoder.fileText(for: api.allStubs()) { SeedEncoder.exactBody($1) }.utf8), name: "s", folder: nil)
        #expect(try answer(written, hit) == "200")
        #expect(api.breaches(hit) == [])
        #expect(api.breaches(hit + "b")?.count == 1)
        for miss in misses {
            #expect(try answer(written, miss) == "miss")
            #expect(api.breaches(miss) != [])
        }
    }

    @Test func aServerOfOnlyAVariableLeavesOtherPathsAlone() throws {
        let api = try spec(
            "openapi: 3.1.0\nservers: [{url: '/{v}', variables: {v: {default: v1}}}]\npaths: {/a: {get: {}}}")
        #expect(api.breaches("https://cdn.test/images/logo.png") == nil)
        #expect(api.breaches("POST https://api.test/v2/a")?.count == 1)
    }

    @Test func textBesideAParameterPicksTheOperation() throws {
        let api = try spec(
            """
            openapi: 3.1.0
            paths:
              /{id}.tar.gz: {get: {responses: {202: {}}}}
              /{id}.gz: {get: {responses: {201: {}}}}
              /{id}: {get: {responses: {200: {content: {application/json: {}, text/csv: {}}}}}}
            """)
        for (path, status) in [("/{n}.tar.gz", 202), ("/*.gz", 201), ("/a.tar.gz", 202)] {
            #expect(try api.breaches(.get(path).status(status)) == [])
            #expect(try api.breaches(.get(path).status(403 - status))?.count == 1)
        }
        #expect(try api.breaches(.get("/{n}.zip").status(201))?.count == 1)
        #expect(try answer(api.allStubs(), "/a.tar.gz", headers: ["Accept": "text/csv"]) == "202")
    }

    @Test(arguments: [
        ("", "1"), ("*/*", "1"), ("image/png", "1"), ("Text/CSV", "csv"), ("text/*", "csv"),
        ("image/png, text/plain", "plain"),
        ("application/json;q=0.5, text/csv", "csv"), ("text/csv; q=0.5, application/json", "1"),
        ("*/*, text/plain", "plain"),
        ("text/*, text/csv;q=0", "plain"), ("application/json, text/plain, */*", "1"), ("text/csv;q=0", "1"),
    ])
    func acceptPicksTheMediaType(accept: String, body: String) throws {
        let api = try spec(
            """
            openapi: 3.1.0
            paths: {/a: {get: {responses: {200: {content: {
              text/csv: {example: csv}, application/json: {example: 1}, text/plain: {example: plain}}}}}}}
            """)
        let written = try SeedEncoder.fileText(for: api.allStubs()) { SeedEncoder.exactBody($1) }
        for stubs in [try StubFile.parse(Data(written.utf8), name: "s", folder: nil), try api.stubs(for: "GET /a")] {
            #expect(try answer(stubs, "/a", headers: ["Accept": accept]) == "200 " + body)
        }
    }

    @Test(arguments: [
        ("application/json", "{examples: {a: {externalValue: a.json}}}", #"[{"n":1}]"#),
        ("text/csv", "{examples: {a: {externalValue: a.csv}}}", "n\r\n1"),
        (
            "application/json",
            "{examples: {a: {externalValue: a.csv}, b: {externalValue: 'http://x.test'}, c: {value: 3}}}", "3"
        ),
        ("application/x-ndjson", "{example: [{n: 1}, {n: 2}]}", "{\"n\":1}\n{\"n\":2}"),
        ("application/jsonl", "{schema: {items: {type: integer}, minItems: 2}}", "1\n2"),
        ("text/event-stream", #"{example: [{n: 1}, "a\nb"]}"#, "data: {\"n\":1}\n\ndata: a\ndata: b"),
    ])
    func spellsAnExampleForItsMediaType(type: String, media: String, body: String) throws {
        let api = try spec(
            "openapi: 3.1.0\npaths: {/a: {get: {responses: {200: {content: {\(type): \(media)}}}}}}",
            files: ["a.json": "\u{FEFF}[{\"n\": 1}]", "a.csv": "n\r\n1"])
        #expect(try api.response(of: "GET /a").text == "200 " + body)
    }

    @Test(arguments: [
        ("query, explode: false", "/a?c=a%2Cb,%252C"), ("query, style: pipeDelimited", "/a?c=a%2cb%7C%252C"),
        ("query", "/a?c=a%2Cb&c=%252C"), ("path", "/a%2Cb,%252C"), ("path, style: label", "/.a%2Cb,%252C"),
        ("path, style: matrix", "/;c=a%2Cb,%252C"),
    ])
    func anEscapedCommaSeparatesNothing(place: String, url: String) throws {
        let api = try spec(
            "openapi: 3.1.0\npaths: {'/{c}': {get: {parameters: [{name: c, in: \(place), schema: {const: ['a,b', '%2C']}}]}}}"
        )
        #expect(api.breaches(url) == [])
    }

    @Test func anEscapedCommaSeparatesNothingInAForm() throws {
        let api = try spec(
            """
            openapi: 3.1.0
            paths: {/a: {post: {requestBody: {content: {application/x-www-form-urlencoded: {
              schema: {properties: {c: {const: ['a,b', c]}}}, encoding: {c: {explode: false}}}}}}}}
            """)
        #expect(api.breaches("POST /a", headers: ["Content-Type": MediaType.form], body: "c=a%2Cb,c") == [])
    }

    @Test func onlyASocketAndAPreflightNeedNoOperation() throws {
        let api = try spec(answering: "{}")
        #expect(api.breaches("/b", headers: ["Upgrade": "websocket"]) == nil)
        #expect(api.breaches("OPTIONS /b", headers: ["Access-Control-Request-Method": "GET"]) == nil)
        #expect(api.breaches("/b", headers: ["Upgrade": "h2c", "Access-Control-Request-Method": "GET"])?.count == 1)
    }

    private static let pets = "oneOf: [$ref: '#/components/schemas/Cat', $ref: '#/components/schemas/Dog']"

    @Test(arguments: [true, false])
    func aBodyHasItsDiscriminatorAndOnlyItsOwnKeys(isOnParent: Bool) throws {
        let tag = "discriminator: {propertyName: kind}"
        let heirs = [("Cat", "lives"), ("Dog", "bones")].map {
            "\($0): {allOf: [$ref: '#/components/schemas/Pet', properties: {\($1): {type: integer}}]}"
        }
        let api = try spec(
            answering: "{\(Self.pets), \(isOnParent ? "" : tag)}",
            components: "{Pet: {\(isOnParent ? tag : "")}, \(heirs.joined(separator: ", "))}")
        #expect(try api.response(of: "GET /a").text == #"200 {"lives":1,"kind":"Cat"}"#)
        #expect(try api.breaches(.get("/a").json(#"{"kind":"Dog"}"#)) == [])
        #expect(
            try api.breaches(.get("/a").json(#"{"lives":1}"#)) == [
                "response body $.kind: missing, the spec requires it"
            ])
    }

    @Test(arguments: [#"{"child":_,"tag":{"kind":7}}"#, #"{"tag":{"kind":7},"child":_}"#])
    func aDeepTreeOfChoicesStaysWithinTheLimit(level: String) throws {
        let kinds = (0..<20).map {
            "{properties: {child: {$ref: '#/components/schemas/N'}, tag: {properties: {kind: {const: \($0)}}}}, type: object}"
        }
        let api = try spec(
            answering: "{$ref: '#/components/schemas/N'}",
            components: "{N: {oneOf: [\(kinds.joined(separator: ", "))]}}")
        func tree(around leaf: String) -> String {
            (0..<30).reduce(leaf) { inner, _ in level.replacingOccurrences(of: "_", with: inner) }
        }
        #expect(try api.breaches(.get("/a").json(tree(around: #"{"tag":{"kind":0}}"#))) == [])
        #expect(
            try api.breaches(.get("/a").json(tree(around: "1"))) == [
                "response body $\(String(repeating: ".child", count: 30)): a number, the spec wants an object"
            ])
    }
}
