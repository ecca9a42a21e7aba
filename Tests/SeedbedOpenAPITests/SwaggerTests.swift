import SeedbedTesting
import TestSupport
import Testing

struct SwaggerTests {
    private func swagger(_ keys: String, operation: String) throws -> Stubs {
        try StubInput(text: Data("swagger: '2.0'\n\(keys)\npaths: {/a: {\(operation)}}".utf8), name: "api.yaml").stubs()
    }

    @Test(arguments: [
        ("['application/json;charset=UTF-8']", "application/json"),
        ("[application/json]", "'application/json; charset=utf-8'"), ("Application/JSON", "application/json"),
    ])
    func anExampleIsFoundWhateverTheCharset(produces: String, key: String) throws {
        let stubs = try swagger(
            "produces: \(produces)",
            operation: "get: {responses: {200: {schema: {type: object}, examples: {\(key): {n: 7}}}}}")
        #expect(try answer(stubs, "/a") == #"200 {"n":7}"#)
    }

    @Test(arguments: [
        "host: https://a.test\nbasePath: /v1", "host: 'HTTPS://a.test/'\nbasePath: v1\nschemes: [http]",
        "host: //a.test/v1", "basePath: https://a.test/v1", "host: a.test/v1\nschemes: 'https://'",
    ])
    func anAddressIsReadAsItWasMeant(keys: String) throws {
        let stubs = try swagger(keys, operation: "get: {responses: {204: {description: Done}}}")
        #expect(try answer(stubs, "https://a.test/v1/a") == "204")
        #expect(try answer(stubs, "https://b.test/v1/a") == "miss")
    }

    @Test(arguments: ["type: integer", "type: string, enum: [x]", "type: array, items: {type: integer}, minItems: 1"])
    func aFormFieldMayBeEmptyWhereTheSpecAllowsIt(schema: String) throws {
        let api = try spec(
            """
            swagger: '2.0'
            paths:
              /a:
                post:
                  parameters:
                    - {name: open, in: formData, required: true, allowEmptyValue: true, \(schema)}
                    - {name: other, in: formData, type: integer}
                  responses: {204: {description: Done}}
            """)
        let counts = ["open=", "open=y", "other=1", "open=&other="].map {
            api.breaches("POST /a", headers: ["Content-Type": MediaType.form], body: $0)?.count
        }
        #expect(counts == [0, 1, 1, 1])
    }
}
