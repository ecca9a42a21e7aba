#if HAS_ENGINE
extension SocketScript {
    /// What the server sent before the app's first message is sent when the socket opens. Each later message of the
    /// server's becomes a reply to the app's latest message.
    init(replaying log: SocketLog, chosenProtocol: String?, maker: PatternMaker, keepsTiming: Bool) {
        var turns: [(pattern: MessagePattern?, steps: [Step])] = [(nil, [])]
        var last = log.messages.first?.time ?? .zero
        func add(_ event: SocketEvent, at time: Duration) {
            let delay = keepsTiming ? replayable(delay: (time - last).inSeconds) : 0
            turns[turns.count - 1].steps.append(Step(event: event, delay: delay))
        }
        for entry in log.messages {
            if entry.isFromApp {
                turns.append((maker.pattern(for: entry.message), []))
            } else {
                add(.message(entry.message), at: entry.time)
            }
            last = entry.time
        }
        // A dropped connection is most often just the end of the recording.
        if let closure = log.closure, !closure.isFromApp, closure.code != CloseCode.dropped {
            add(.close(code: closure.code, reason: closure.reason), at: closure.time)
        }
        let rules = turns.compactMap { turn in turn.pattern.map { Reaction(pattern: $0, steps: turn.steps) } }
        let protocols = chosenProtocol.flatMap { $0.isToken && !Placeholder.occurs(in: $0) ? [$0] : nil }
        self.init(open: turns[0].steps, replies: Self.sequenced(rules), protocols: protocols ?? [])
    }

    /// Equal messages get their replies in order, and the last repeats. A longer pattern may contain a shorter one, and
    /// so comes first.
    private static func sequenced(_ rules: [Reaction]) -> [Reaction] {
        let groups = Dictionary(grouping: rules) { rule in
            switch rule.pattern.condition {
            case .any: ""
            case .text(let json), .json(let json): json.compactText()
            case .data(let data): data.base64EncodedString()
            }
        }
        return groups.sorted { ($1.key.utf8.count, $0.key) < ($0.key.utf8.count, $1.key) }.flatMap { _, rules in
            var rules = rules
            while rules.count > 1 && rules[rules.count - 1] == rules[rules.count - 2] { rules.removeLast() }
            for index in rules.indices.dropLast() { rules[index].times = 1 }
            return rules
        }
    }
}

extension PatternMaker {
    fileprivate func pattern(for message: SocketMessage) -> MessagePattern {
        if let json = JSON(parsing: message.data), json.members != nil || json.elements != nil {
            var isWhole = true
            return MessagePattern(.json(condition(json, isWhole: &isWhole)))
        }
        guard let text = message.text else { return .data(message.data) }
        return MessagePattern(.text(condition(text, named: "", at: "message").json))
    }
}
#endif
