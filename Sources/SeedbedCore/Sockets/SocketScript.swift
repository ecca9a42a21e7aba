#if HAS_ENGINE
/// What a stubbed WebSocket does by itself: it greets, replies and closes.
package struct SocketScript: Sendable, Equatable {
    /// An event, due `delay` seconds after the step before it in its list. Only a list's last step may close.
    package struct Step: Sendable, Equatable {
        package var event: SocketEvent
        package var delay: Double

        package init(_ event: SocketEvent, delay: Double = 0) {
            self.event = event
            self.delay = delay
        }
    }

    /// What follows a message of the app.
    package struct Rule: Sendable, Equatable {
        package var pattern: MessagePattern
        package var steps: [Step]
        /// How many messages of one connection it answers, or `nil` for all.
        package var times: Int?

        package init(on pattern: MessagePattern, steps: [Step], times: Int? = nil) {
            self.pattern = pattern
            self.steps = steps
            self.times = times
        }
    }

    package var open: [Step]
    /// The first that matches is used.
    package var replies: [Rule]
    /// The subprotocols that the server speaks. With none, it speaks any.
    package var protocols: [String]

    package init(open: [Step] = [], replies: [Rule] = [], protocols: [String] = []) {
        self.open = open
        self.replies = replies
        self.protocols = protocols
    }

    /// The first of a `Sec-WebSocket-Protocol` header's names that the server speaks.
    func chosenProtocol(among offered: String?) -> String? {
        offered?.pieces(",").map(\.trimmed).first { $0.isToken && (protocols.isEmpty || protocols.contains($0)) }
    }

    package func validate() throws {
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
            try ResponsePlan.validate(delay: step.delay)
        }
        for case .close in steps.dropLast().map(\.event) {
            throw SeedbedError.invalid("nothing can follow the closing of a socket; close it last")
        }
    }
}
#endif
