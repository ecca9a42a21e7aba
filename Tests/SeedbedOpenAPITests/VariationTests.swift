import SeedbedTesting
import TestSupport

/// Under a spec, `withEachVariation` also tries what the spec allows, and nothing else.
struct VariationTests {
    /// What each run changes, for an answer under a schema. A breach would fail the test.
    private func changes(
        _ body: String, under schema: String, version: String = "3.1.0",
        kinds: [NetworkVariation.Kind] = [.null, .missing, .enum],
        components: String = "{}"
    ) async throws -> [String] {
        let text = """
            openapi: \(version)
            components: {schemas: \(components)}
            paths: {/a: {get: {responses: {"200": {description: ok, content: {application/json: {schema: \(schema)}}}}}}}
            """
        let stubs = Stubs([.get("/a").json(body)]).checked(against: try OpenAPI(data: Data(text.utf8), path: "a.yaml"))
        var seen: [String] = []
        try await withEachVariation(stubs, variations: kinds) { _, variation in
            let answer = await Config.urlSession.fetch("http://127.0.0.1:9/a")
            if let variation { seen.append("\(variation.kind) \(variation.jsonPath) \(answer.dropFirst(4))") }
        }
        return seen
    }

    @Test func nullMissingAndEachOtherValue() async throws {
        let schema =
            "{required: [a, c], properties: {a: {type: [integer, 'null']}, b: {type: integer}, c: {enum: [x, y, z]}}}"
        #expect(
            try await changes(#"{"a":1,"b":2,"c":"x","d":3}"#, under: schema) == [
                #"null $.a {"a":null,"b":2,"c":"x","d":3}"#, #"missing $.b {"a":1,"c":"x","d":3}"#,
                #"enum $.c {"a":1,"b":2,"c":"y","d":3}"#, #"enum $.c {"a":1,"b":2,"c":"z","d":3}"#,
            ])
    }

    @Test(arguments: [
        ("3.0.3", "{nullable: true, allOf: [{$ref: '#/components/schemas/P'}]}"),
        ("3.1.0", "{oneOf: [{$ref: '#/components/schemas/P'}, {type: 'null'}]}"),
    ])
    func aNullableReferenceIsFollowed(version: String, reference: String) async throws {
        let seen = try await changes(
            #"[{"p":{"n":1}},{"p":{"n":2}}]"#, under: "{items: {required: [p], properties: {p: \(reference)}}}",
            version: version, components: "{P: {type: object, properties: {n: {type: integer}}}}")
        #expect(seen == [#"null $[*].p [{"p":null},{"p":null}]"#, #"missing $[*].p.n [{"p":{}},{"p":{}}]"#])
    }

    @Test func aBranchKeepsWhatPicksIt() async throws {
        let schema = """
            {items: {properties: {t: {enum: [cat, dog]}}, required: [t], oneOf: [\
            {properties: {t: {const: cat}, n: {type: integer}}}, \
            {properties: {t: {const: dog}, n: {type: integer}}, required: [n]}]}}
            """
        let seen = try await changes(#"[{"t":"dog","n":1},{"t":"cat","n":2}]"#, under: schema)
        #expect(seen == [#"missing $[*].n [{"t":"dog","n":1},{"t":"cat"}]"#])
    }

    @Test func aNewWordIsNoBreachAndAListKeepsItsMinimum() async throws {
        let schema = """
            {properties: {name: {enum: [a1, b2]}, host: {type: string}, zone: {format: hostname}, \
            some: {minItems: 1}, any: {type: array}}}
            """
        let body = #"{"name":"a1","zone":"local","some":[1],"any":[1]}"#
        let seen = try await changes(body, under: schema, kinds: [.word, .empty])
        #expect(seen.map { $0.pieces(" ").prefix(2).joined(separator: " ") } == ["word $.name", "empty $.any"])
    }

    @Test func aNameChoosesOneValue() async throws {
        let seen = try await TrialName.$given.withValue("enum GET /a $.c = z") {
            try await changes(#"{"c":"x"}"#, under: "{properties: {c: {enum: [x, y, z]}}}")
        }
        #expect(seen == [#"enum $.c {"c":"z"}"#])
    }
}
