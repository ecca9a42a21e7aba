import SeedbedTesting
import TestSupport

struct SchemaTests {
    /// The schema is YAML, and the value JSON.
    private func violations(_ schema: String, _ value: String) throws -> [String] {
        try StandaloneSchema(Data("--- \(schema)".utf8)).violations(of: #require(JSON(parsing: Data(value.utf8))))
    }

    private static let cases: [(schema: String, good: String, bad: String, message: String)] = [
        (
            "{properties: {tags: {items: {type: string}}}}", #"{"tags":["a"]}"#, #"{"tags":[1]}"#,
            "$.tags[0]: a number, the spec wants a string"
        ),
        ("{type: integer}", "1.0", "1.5", "$: a fraction, the spec wants an integer"),
        ("{type: string, nullable: true}", "null", "true", "$: a Boolean, the spec wants a string"),
        ("{anyOf: [{type: string}, {type: null}]}", "null", "[]", "$: an array, the spec wants a string or null"),
        ("{enum: [a, {x: 1, y: 2}]}", #"{"y":2.0,"x":1}"#, #""b""#, #"$: "b", the spec wants "a" or {"x":1,"y":2}"#),
        ("{minimum: 1, exclusiveMinimum: true}", "1.5", "1", "$: 1, the spec wants more than 1"),
        (
            "{exclusiveMaximum: 9007199254740993}", "9007199254740992", "9007199254740993",
            "$: 9007199254740993, the spec wants less than 9007199254740993"
        ),
        ("{multipleOf: 0.01}", "19.99", "0.015", "$: 0.015, the spec wants a multiple of 0.01"),
        ("{maxLength: 1}", #""😀""#, #""ab""#, "$: 2 characters, the spec wants at most 1"),
        (#"{pattern: '^\d{2}$'}"#, #""12""#, #""12\n""#, #"$: "12\n", the spec wants a match for ^\d{2}$"#),
        (
            #"{pattern: '^[\w-.[]+{x}$'}"#, #""a-[{x}""#, #""é{x}""#,
            #"$: "é{x}", the spec wants a match for ^[\w-.[]+{x}$"#
        ),
        (
            "{properties: {password: {pattern: ^a}}}", #"{"password":"a"}"#, #"{"password":"hunter2"}"#,
            "$.password: •••, the spec wants a match for ^a"
        ),
        ("{uniqueItems: true}", "[1,true]", "[1,1.0]", "$[1]: a repeat, the spec wants unique items"),
        ("{prefixItems: [true], items: false}", "[1]", "[1,2]", "$[1]: a number, the spec wants nothing here"),
        (
            "{contains: {const: 1}, minContains: 2}", "[1,2,1]", "[1]",
            #"$: 1 item of the kind in "contains", the spec wants at least 2"#
        ),
        ("{dependentRequired: {a: [b]}}", "{}", #"{"a":1}"#, "$.b: missing, the spec requires it"),
        (
            "{properties: {title: {}}, additionalProperties: false}", "{}", #"{"titel":1}"#,
            #"$.titel: a key that the spec does not allow; the nearest is "title""#
        ),
        (
            "{allOf: [{properties: {a: {}}}], unevaluatedProperties: false}", #"{"a":1}"#, #"{"b":1}"#,
            "$.b: a key that the spec does not allow"
        ),
        (
            "{if: {type: string}, then: {minLength: 1}, else: {minimum: 5}}", #""a""#, "4",
            "$: 4, the spec wants at least 5"
        ),
        ("{not: {const: 1}}", "2", "1", #"$: 1, which the spec rules out with "not""#),
        (
            "{oneOf: [{minimum: 1}, {maximum: 3}]}", "4", "2",
            "$: it fits 2 branches of oneOf, the spec wants exactly one"
        ),
        (
            "{oneOf: [{properties: {k: {const: a}}}, {properties: {k: {const: b}, n: {type: string}}}]}", #"{"k":"b"}"#,
            #"{"k":"b","n":1}"#, "$.n: a number, the spec wants a string"
        ),
        (
            "{type: object, properties: {next: {$ref: '#'}}}", #"{"next":{}}"#, #"{"next":{"next":1}}"#,
            "$.next.next: a number, the spec wants an object"
        ),
        ("{$ref: '#', type: string}", #""a""#, "1", "$: a number, the spec wants a string"),
        (
            "{$id: 'https://a.test/r', $ref: 'o#n', $defs: {o: {$id: o, $anchor: n, type: string}}}", #""a""#, "1",
            "$: a number, the spec wants a string"
        ),
    ]

    @Test(arguments: cases.indices)
    func acceptsAndRefuses(index: Int) throws {
        let test = Self.cases[index]
        #expect(try violations(test.schema, test.good) == [])
        #expect(try violations(test.schema, test.bad) == [test.message])
    }

    @Test func aDiscriminatorPicksTheBranch() throws {
        let components = "{Cat: {properties: {lives: {type: integer}}}, Dog: {properties: {barks: {type: boolean}}}}"
        let api = try spec(
            answering: "{oneOf: [$ref: '#/components/schemas/Cat', $ref: '#/components/schemas/Dog'], "
                + "discriminator: {propertyName: kind, mapping: {dog: Dog}}}", components: components)
        #expect(try api.breaches(.get("/a").json(#"{"kind":"Cat","lives":9}"#)) == [])
        #expect(
            try api.breaches(.get("/a").json(#"{"kind":"dog","barks":1}"#)) == [
                "response body $.barks: a number, the spec wants a Boolean"
            ])
        #expect(
            try api.breaches(.get("/a").json(#"{"kind":"eel"}"#)) == [
                #"response body $.kind: "eel", the spec wants "dog" or "Cat""#
            ])
    }

    @Test func aParentsDiscriminatorPicksItsHeir() throws {
        let api = try spec(
            answering: "{$ref: '#/components/schemas/Pet'}",
            components: "{Pet: {discriminator: {propertyName: kind}, properties: {kind: {type: string}}}, "
                + "Cat: {allOf: [$ref: '#/components/schemas/Pet', {required: [lives], properties: {lives: {type: integer}}}]}}"
        )
        #expect(
            try api.breaches(.get("/a").json(#"{"kind":"Cat"}"#)) == [
                "response body $.lives: missing, the spec requires it"
            ])
        #expect(try api.response(of: "GET /a").text == #"200 {"kind":"Cat","lives":1}"#)
    }

    @Test func namesEachKeywordThatItDoesNotCheck() throws {
        let schema = "--- {$dynamicRef: '#a', items: {$dynamicRef: '#a', x-mine: 1}, required: true, pattern: '('}"
        #expect(
            try StandaloneSchema(Data(schema.utf8)).warnings == [
                #"schema:1:6: "$dynamicRef" is not supported (and in 1 more place)"#,
                #"schema:1:64: "required" cannot be read: it must be a list of names"#,
                #"schema:1:80: "pattern" cannot be read: it must be a regular expression"#,
            ])
    }

    @Test func aPatternThatRunsAwayMeetsTheLimit() {
        let message = thrown { try violations("{pattern: '^(a+)+$'}", "\"\(String(repeating: "a", count: 80))!\"") }
        #expect(message.hasPrefix(#"the pattern "^(a+)+$" ran past the limit of 0.5 seconds"#))
    }

    @Test func referencesThatMultiplyMeetTheLimit() {
        let levels = (0..<60).map { "s\($0): {allOf: [$ref: '#/$defs/s\($0 + 1)', $ref: '#/$defs/s\($0 + 1)']}" }
        let schema = "{$ref: '#/$defs/s0', $defs: {\(levels.joined(separator: ", ")), s60: {}}}"
        #expect(
            thrown { try violations(schema, "1") }.hasSuffix(
                "references multiply past the limit on the schemas for one value"))
    }

    @Test func aLongChainOfReferencesMeetsTheLimit() {
        let levels = (0..<3000).map { "s\($0): {$ref: '#/$defs/s\($0 + 1)'}" }
        let schema = "{$ref: '#/$defs/s0', $defs: {\(levels.joined(separator: ", ")), s3000: {}}}"
        #expect(thrown { try violations(schema, "1") }.hasSuffix("schemas nest deeper than the limit of 1000"))
    }
}
