#if HAS_ENGINE
/// What a stubbed WebSocket does by itself: it greets, replies and closes.
package struct SocketScript: Sendable, Equatable {
    /// An event, due `delay` seconds after the step before it in its list. Only a list's last step may close.
    package struct Step: Sendable, Equatable {
        package var event: SocketEvent
        package var delay: Double

        package init(event: SocketEvent, delay: Double = 0) { (self.event, self.delay) = (event, delay) }
    }

    /// What follows a message of the app.
    package struct Reaction: Sendable, Equatable {
        package var pattern: MessagePattern
        package var steps: [Step]
        /// How many messages of one connection it answers, or `nil` for all.
        package var times: Int?

        package init(pattern: MessagePattern, steps: [Step], times: Int? = nil) {
            (self.pattern, self.steps, self.times) = (pattern, steps, times)
        }
    }

    package var open: [Step]
    /// The first that matches is used.
    package var replies: [Reaction]
    /// The subprotocols that the server speaks. With none, it speaks any.
    package var protocols: [String]
    /// Whether its text messages hold placeholders.
    package var isTemplate = false

    package init(open: [Step] = [], replies: [Reaction] = [], protocols: [String] = []) {
        self.open = open
        self.replies = replies
        self.protocols = protocols
    }

    /// The first of a `Sec-WebSocket-Protocol` header's names that the server speaks.
    func chosenProtocol(among offered: String?) -> String? {
        offered?.pieces(",").map(\.trimmed).first { $0.isToken && (protocols.isEmpty || protocols.contains($0)) }
    }

    func speaks(oneOf offered: String?) -> Bool { protocols.isEmpty || chosenProtocol(among: offered) != nil }

    /// The steps with their placeholders filled from the handshake, and from the message that they answer.
    func filling(_ steps: [Step], handshake: @autoclosure () -> StubRequest, answering message: SocketMessage?) throws
        -> [Step]
    {
        guard isTemplate else { return steps }
        var request = handshake()
        request.body = message?.data ?? Data()
        let values = TemplateValues(request)
        return try steps.map { step in
            guard let template = try Self.template(of: step) else { return step }
            return Step(
                event: .message(SocketMessage(try template.filled(with: values), isText: true)), delay: step.delay)
        }
    }

    private static func template(of step: Step) throws -> Template? {
        guard case .message(let message) = step.event, let text = message.text else { return nil }
        let isJSON = JSON.isValid(message.data) || text.hasPrefix("{\"") || text.hasPrefix("[")
        return try Template(body: text, contentType: isJSON ? MediaType.json : nil)
    }

    package func validate() throws {
        for step in open + replies.flatMap(\.steps) where isTemplate { _ = try Self.template(of: step) }
        if let name = protocols.first(where: { !$0.isToken }) {
            throw SeedbedError.invalid("\(quoted(name)) is not a subprotocol; give each name on its own")
        }
        try Self.validate(open)
        for rule in replies {
            try rule.pattern.validate()
            try Self.validate(rule.steps)
            guard rule.times ?? 1 > 0 else { throw SeedbedError.invalid("times must be at least 1") }
        }
    }

    private static func validate(_ steps: [Step]) throws {
        for step in steps {
            try step.event.validate()
            try Reply.validate(delay: step.delay)
        }
        for case .close in steps.dropLast().map(\.event) {
            throw SeedbedError.invalid("nothing can follow the closing of a socket; close it last")
        }
    }
}
#endif
