#if HAS_ENGINE
extension MessagePattern {
    /// A text or binary message whose JSON contains this JSON text, by the rules for a request's body.
    public static func json(_ text: String) -> MessagePattern { containing { Data(text.utf8) } }

    /// A text or binary message whose JSON contains the encoding of `value`.
    public static func json(_ value: some Encodable, encoder: JSONEncoder? = nil) -> MessagePattern {
        containing { try value as? Data ?? encodeJSON(value, with: encoder) }
    }

    /// A text or binary message whose JSON contains this object, whose values may be of different types.
    @_disfavoredOverload
    public static func json(_ object: [String: Any?]) -> MessagePattern { containing { try Data(jsonLiteral: object) } }

    /// A text or binary message whose JSON is a list of these values, which may be of different types.
    @_disfavoredOverload
    public static func json(_ list: [Any?]) -> MessagePattern { containing { try Data(jsonLiteral: list) } }

    private static func containing(_ encode: @escaping () throws -> Data) -> MessagePattern {
        let parse: () throws -> JSON = { try JSONReader.read(encode(), name: "the JSON condition") { try $0.tree() } }
        var pattern = MessagePattern.any
        do {
            pattern.condition = .json(try parse())
            pattern.reencoding = Reencoding(parse)
        } catch {
            pattern.problem = .wrapping(error)
        }
        return pattern
    }
}
#endif
