#if HAS_ENGINE
/// One message of a WebSocket: text or bytes. A string literal is a text message.
///
/// ```swift
/// try socket.send("hello")
/// try socket.send(.json(post))
/// let join = try await socket.waitForMessage().decode(Join.self)
/// ```
public struct SocketMessage: Sendable, Equatable {
    /// The bytes, which are UTF-8 for a text message.
    public package(set) var data: Data
    package var isText: Bool
    /// A mistake made while building, thrown where the message is used.
    package var problem: SeedbedError?
    /// The encoder and decoder of its socket's stub. It is set when the message enters the journal.
    package var coding: JSONCoding?

    package init(_ data: Data, isText: Bool) {
        self.data = data
        self.isText = isText
    }

    /// A text message.
    public static func text(_ text: String) -> SocketMessage { SocketMessage(Data(text.utf8), isText: true) }

    /// A binary message.
    public static func data(_ data: Data) -> SocketMessage {
        SocketMessage(data.startIndex == 0 ? data : Data(data), isText: false)
    }

    /// The text, or `nil` for a binary message.
    public var text: String? { isText ? String(lossy: data) : nil }

    /// Whether both are text or both are binary, with the same bytes.
    public static func == (left: SocketMessage, right: SocketMessage) -> Bool {
        left.data == right.data && left.isText == right.isText && left.problem == right.problem
    }

    package func validate() throws {
        if let problem { throw problem }
        guard data.count <= Limits.bytes else {
            throw Limits.exceeded("the message", size: data.count, limit: Limits.bytes)
        }
    }
}

extension SocketMessage: ExpressibleByStringInterpolation, CustomStringConvertible {
    /// A text message.
    public init(stringLiteral text: String) { self = .text(text) }

    /// The start of a text, which is masked if it holds a credential, or the size of a binary message.
    public var description: String {
        isText ? masked(String(lossy: data.prefix(1000)), named: "") : counted(data.count, "binary byte")
    }
}
#endif
