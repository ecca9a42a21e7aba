#if HAS_ENGINE
extension SocketMessage {
    /// A text message with this JSON text, byte for byte. It must be valid.
    public static func json(_ text: String) -> SocketMessage {
        json(Data(text.utf8))
    }

    /// A text message with these bytes, which must be valid JSON.
    public static func json(_ data: Data) -> SocketMessage {
        building {
            try JSONReader.read(data, name: "the JSON message") { try $0.skip() }
            return Data(data)
        }
    }

    /// A text message with the encoding of `value`. Without an encoder, keys are sorted.
    public static func json(_ value: some Encodable, encoder: JSONEncoder? = nil) -> SocketMessage {
        building { try encodeJSON(value, with: encoder) }
    }

    /// A text message with this object, whose values may be of different types. Keys are sorted.
    @_disfavoredOverload
    public static func json(_ object: [String: Any?]) -> SocketMessage { building { try Data(jsonLiteral: object) } }

    /// A text message with this list, whose values may be of different types.
    @_disfavoredOverload
    public static func json(_ list: [Any?]) -> SocketMessage { building { try Data(jsonLiteral: list) } }

    /// The message decoded from JSON, whether it is text or binary. Without a decoder, it is the set's.
    public func decode<Value: Decodable>(_ type: Value.Type, using decoder: JSONDecoder? = nil) throws -> Value {
        let decoder = try decoder ?? JSONDecoder.of(coding)
        do {
            return try decoder.decode(type, from: data)
        } catch {
            throw SeedbedError.invalid("The message \(self) is no \(type): \(error)")
        }
    }

    private static func building(_ encode: () throws -> Data) -> SocketMessage {
        var message = SocketMessage(Data(), isText: true)
        do {
            message.data = try encode()
        } catch {
            message.problem = .wrapping(error)
        }
        return message
    }
}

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
