import SeedbedTesting
import TestSupport

struct MadeBodyTests {
    private func made(_ schema: String) throws -> String {
        try StandaloneSchema(Data("--- \(schema)".utf8)).madeValue().compactText()
    }

    @Test(arguments: [
        (
            "{properties: {userId: {type: integer}, created_at: {type: string}, avatarURL: {type: string}, title: {}}}",
            #"{"userId":1,"created_at":"2024-01-15T09:30:00Z","avatarURL":"https://example.com/1","title":"Example title"}"#
        ),
        ("{items: {type: string, format: uuid}}", #"["00000000-0000-4000-8000-000000000001"]"#),
        ("{type: integer, example: many, examples: [-1, 12], minimum: 0}", "12"),
        ("{type: string, format: date, example: tomorrow}", #""2024-01-15""#),
        ("{anyOf: [type: 'null', enum: [a, b]]}", #""a""#),
        ("{type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}", "0.5"),
        ("{type: integer, minimum: 100, multipleOf: 7}", "105"),
        (#"{type: string, pattern: '^(?:ab|c)_[0-9A-F]{4}\.\d+$'}"#, #""ab_AAAA.111""#),
        ("{type: string, minLength: 10, maxLength: 10}", #""Examplexxx""#),
        ("{minItems: 3, uniqueItems: true, items: {enum: [a, b, c]}}", #"["a","b","c"]"#),
        ("{additionalProperties: {type: boolean}}", #"{"key1":true}"#),
        (
            "{allOf: [{properties: {a: {type: integer}}}, {properties: {a: {minimum: 5}, b: {const: x}}}]}",
            #"{"a":5,"b":"x"}"#
        ),
        ("{oneOf: [properties: {a: {type: integer}}, properties: {b: {type: integer}}]}", #"{"a":1,"b":null}"#),
        ("{properties: {n: {type: integer}, next: {$ref: '#'}}}", #"{"n":1,"next":{"n":1}}"#),
        ("{required: [kids], properties: {kids: {items: {$ref: '#'}}}}", #"{"kids":[{"kids":[]}]}"#),
        ("{type: object, nullable: true, required: [up], properties: {up: {$ref: '#'}}}", #"{"up":{"up":null}}"#),
    ])
    func makesAValue(schema: String, json: String) throws { #expect(try made(schema) == json) }

    @Test func aDenseModelGivesABodyOfModestSize() throws {
        let properties = (0..<30).map { "p\($0): {$ref: '#/$defs/t\($0)'}" }.joined(separator: ", ")
        let types = (0..<30).map { "t\($0): {properties: {id: {type: integer}, \(properties)}}" }
        #expect(try made("{$ref: '#/$defs/t0', $defs: {\(types.joined(separator: ", "))}}").utf8.count < 50_000)
    }

    @Test(arguments: [
        ("{type: string, minLength: 5, maxLength: 4}", "no value was found that this schema accepts"),
        (
            "{required: [a], properties: {a: {$ref: '#'}}}",
            "this schema requires itself, or nests too deeply, so no value of it is finite"
        ),
        ("{type: string, minLength: 1e18}", "a body would pass the limit of 1 MiB"),
        (
            "{minItems: 9000, items: {const: [\(String(repeating: "x", count: 200))]}}",
            "a body would pass the limit of 1 MiB"
        ),
        ("{type: array, minItems: 1e18}", "a body would pass the limit of 1 MiB"),
    ])
    func saysWhyThereIsNoValue(schema: String, cause: String) { #expect(thrown { try made(schema) }.hasSuffix(cause)) }

    @Test func whatItMakesIsValid() throws {
        var random = SeededRandom(seed: 1)
        func schema(_ depth: Int) -> String {
            let number = random.number(0...12)
            return switch random.number(0...(depth > 2 ? 3 : 7)) {
            case 0: "{type: string, minLength: \(number), maxLength: \(number + random.number(0...3))}"
            case 1: "{type: integer, exclusiveMinimum: \(number * 9 - 50), multipleOf: \(number + 1)}"
            case 2: "{type: number, minimum: \(number).25, maximum: \(number).75}"
            case 3: "{type: string, pattern: '^[a-f]{\(number)}-\\d+$'}"
            case 4: "{type: array, minItems: \(number % 3), items: \(schema(depth + 1))}"
            case 5: "{anyOf: [\(schema(depth + 1)), \(schema(depth + 1))]}"
            case 6: "{type: object, properties: {again: {$ref: '#'}, a: \(schema(depth + 1))}}"
            default: "{type: object, required: [a], properties: {a: \(schema(depth + 1))}, additionalProperties: false}"
            }
        }
        for _ in 0..<200 {
            let text = schema(0)
            let read = try StandaloneSchema(Data("--- \(text)".utf8))
            #expect(try read.violations(of: read.madeValue()) == [], "\(text)")
        }
    }

    @Test(arguments: [
        ("text/event-stream", "data: {\"a\":[\"x&y\"],\"n\":1}"),
        ("application/x-www-form-urlencoded", "a=x%26y&n=1"),
        ("application/xml", #"<?xml version="1.0" encoding="UTF-8"?><doc n="1"><a>x&amp;y</a></doc>"#),
        ("*/*", #"{"a":["x&y"],"n":1}"#),
    ])
    func spellsTheValueForItsMediaType(type: String, body: String) throws {
        let schema =
            "{xml: {name: doc}, properties: {a: {items: {const: x&y}}, n: {type: integer, xml: {attribute: true}}}}"
        let api = try spec(
            "openapi: 3.1.0\npaths: {/a: {get: {responses: {200: {content: {'\(type)': {schema: \(schema)}}}}}}}")
        #expect(try api.response(of: "GET /a").text == "200 " + body)
    }
}
