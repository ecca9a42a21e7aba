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
#endif
