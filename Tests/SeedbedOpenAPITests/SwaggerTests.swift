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
}
