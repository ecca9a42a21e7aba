import SeedbedHost

extension FuzzTarget {
    static func yaml(_ data: Data) throws {
        let value = try YAML.read(data, name: "fuzz").value
        try require("YAML gives valid JSON, which reads back the same as YAML") {
            let text = Data(value.indented())
            return try JSON.isValid(text) && YAML.read(text, name: "fuzz").value == value
        }
    }

    static func openapi(_ data: Data) throws {
        let spec = try OpenAPI(data: data, path: "fuzz") { _ in throw SeedbedError.invalid("there are no other files") }
        let stubs = try Stubs(openAPI: spec)
        let engine = Engine(unmatched: .fail)
        try require("each stub from a spec is valid") { try engine.add(stubs) >= 0 }
        for stub in stubs.all.prefix(3) {
            _ = try spec.contract.findings(for: stub)
            let request = StubRequest(
                method: stub.pattern.method ?? "GET", url: stub.pattern.url + "&q=1,2&q[a][0]=",
                headers: ["Content-Type": stub.response.reply.contentType ?? MediaType.form],
                body: stub.response.reply.body)
            _ = spec.contract.breaches(in: JournalEntry(request), answeredBy: nil, ignoresOrigin: false)
        }
    }

    static let yamlSamples = [
        "%YAML 1.2\n---\na: &x\n  - 1.5e3 # c\n  - ? k\n    : !!str 0x1F\n  - {b: [c, 'd''', e: \"\\u00e9\\\n     f\"]}\nb: *x\n...\n",
        "- |+\n  a\n\n- >2-\n   b\n  c\n- one\n  two\n- &m {a: ~}\n- <<: *m\n",
    ]

    static let openAPISamples = [
        """
        openapi: 3.0.3
        servers: [{url: 'https://{h}/v1', variables: {h: {default: a.test}}}]
        paths:
          /a/{id}.json:
            post:
              parameters:
              - {name: id, in: path, style: matrix, schema: {type: object}}
              - {name: q, in: query, style: deepObject, schema: {$ref: '#/components/schemas/A'}}
              requestBody: {content: {'*/*': {schema: {$ref: '#/components/schemas/A'}}}}
              responses:
                2XX:
                  headers: {H: {schema: {type: number, minimum: 2, multipleOf: 0.3}}}
                  content: {application/json: {schema: {$ref: '#/components/schemas/A'}}}
        components:
          schemas:
            A:
              discriminator: {propertyName: k}
              required: [k]
              properties:
                k: {pattern: '^(?:[a-zB]{1,3}|\\d)+$', maxLength: 9}
                a: {minItems: 2, uniqueItems: true, items: {oneOf: [enum: [1, 2], $ref: '#/components/schemas/A']}}
            B: {allOf: [$ref: '#/components/schemas/A'], minProperties: 3}
        """
    ]
}
