#if HAS_ENGINE
/// Describes messages that an app sends over a WebSocket. A string literal stands for exactly that text.
///
/// ```swift
/// try await socket.waitForMessage(.json(["type": "join"]))
/// try socket.verify(sent: "ping", count: 2)
/// ```
public struct MessagePattern: Sendable, Equatable {
    package enum Condition: Sendable, Equatable {
        case any
        /// A JSON string, or an operator such as `{"$glob": "PING *"}`.
        case text(JSON)
        case json(JSON)
        case data(Data)
    }

    package var condition: Condition
    package var reencoding = Reencoding()
    /// A mistake made while building, thrown where the pattern is used.
    package var problem: SeedbedError?

    package init(_ condition: Condition) { self.condition = condition }

    /// Every message.
    public static let any: MessagePattern = MessagePattern(.any)

    /// A text message that is exactly `text`.
    public static func text(_ text: String) -> MessagePattern { MessagePattern(.text(.string(text))) }

    /// A text message that fits `glob`, in which `*` stands for any run of characters.
    public static func text(glob: String) -> MessagePattern {
        MessagePattern(.text(.glob(glob)))
    }

    /// A text message all of which matches a regular expression.
    public static func text(regex: String) -> MessagePattern { MessagePattern(.text(ValueCondition.regex(regex).json)) }

    /// A binary message that is exactly `data`.
    public static func data(_ data: Data) -> MessagePattern { MessagePattern(.data(data)) }

    /// The pattern with its Swift values encoded by `encoder`, and checked.
    package func encoded(by encoder: JSONEncoder?) throws -> MessagePattern {
        let json = try encoder.flatMap { try reencoding.json(by: $0) }
        let pattern = json.map { MessagePattern(.json($0)) } ?? self
        try pattern.validate()
        return pattern
    }

    package func validate() throws {
        if let problem { throw problem }
        if case .text(let wanted) = condition { try wanted.validateWildcards() }
        if case .json(let wanted) = condition { try wanted.validateWildcards() }
    }

    /// It throws if a regular expression runs past its limit.
    package func matches(_ message: SocketMessage) throws -> Bool {
        try matches(message, json: JSON(parsing: message.data))
    }

    /// - Parameter json: The message parsed, which a caller with many patterns does once.
    func matches(_ message: SocketMessage, json: @autoclosure () -> JSON?) throws -> Bool {
        switch condition {
        case .any: true
        case .text(.string(let text)): message.isText && message.data == Data(text.utf8)
        case .text(let wanted): try Self.holds(wanted, for: message.text.map(JSON.string))
        case .json(let wanted): try Self.holds(wanted, for: json())
        case .data(let data): !message.isText && message.data == data
        }
    }

    private static func holds(_ wanted: JSON, for actual: JSON?) throws -> Bool {
        guard let actual else { return false }
        let trial = RegexTrial()
        let holds = wanted.isContained(in: actual, trial: trial)
        if let overrun = trial.overrun { throw SeedbedError(.tooLarge, overrun) }
        return holds
    }
}

extension MessagePattern: ExpressibleByStringInterpolation, CustomStringConvertible {
    /// A text message that is exactly `text`.
    public init(stringLiteral text: String) { self = .text(text) }

    /// What a message must be, with credentials masked.
    public var description: String {
        func shown(_ json: JSON) -> String {
            let text = json.compactText()
            return NamedField.unnamed.masks(text) ? maskText : shortened(text)
        }
        return switch condition {
        case .any: "any content"
        case .text(let wanted): "the text \(shown(wanted))"
        case .json(let wanted): "the JSON \(shown(wanted))"
        case .data(let data): "the given \(counted(data.count, "binary byte"))"
        }
    }
}
#endif
