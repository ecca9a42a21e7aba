import SeedbedTesting
import TestSupport

struct MaskingTests {
    private func message(for body: String) throws -> String {
        let api = try spec(
            answering: "{$ref: '#/components/schemas/A'}",
            components: "{A: {pattern: '^x', maximum: 5, additionalProperties: {$ref: '#/components/schemas/A'}}}")
        return try #require(api.breaches(Stub.get("/a").json(body))?.first)
    }

    @Test(arguments: [
        #"{"pin":"4711"}"#, #"{"cvv":4711}"#, #"{"passcode":4711}"#, #"{"password":{"new":"4711"}}"#,
        #"{"value":"4711","name":"DB_PASSWORD"}"#, #"{"next":"/a?otp=4711"}"#,
    ])
    func aBreachShowsNoSecret(body: String) throws {
        let message = try message(for: body)
        #expect(message.hasBytes(maskText))
        #expect(!message.hasBytes("4711"))
    }

    @Test(arguments: [#"{"limit":4711}"#, #"{"code":"4711"}"#, #"{"max_tokens":4711}"#])
    func aBreachShowsOtherValues(body: String) throws { #expect(try message(for: body).hasBytes("4711")) }
}
