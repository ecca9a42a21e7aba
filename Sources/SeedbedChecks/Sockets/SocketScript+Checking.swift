import SeedbedEngine

extension SocketScript {
    /// A clause for each reply that can never be used.
    var deadReplies: [String] {
        if case .close = open.last?.event, open.allSatisfy({ $0.delay == 0 }), !replies.isEmpty {
            return ["never uses its replies: it closes as soon as it opens"]
        }
        let unlimited = replies.indices.filter { replies[$0].times == nil }
        return replies.indices.compactMap { index in
            let rival = unlimited.prefix { $0 < index }.first { replies[$0].pattern.covers(replies[index].pattern) }
            return rival.map { "never uses its reply \(index + 1): reply \($0 + 1) takes all its messages" }
        }
    }
}

extension MessagePattern {
    /// One line for each way in which a message differs, where a look at the two would not tell.
    func differences(from message: SocketMessage) -> [String] {
        guard case .json(let wanted) = condition else { return [] }
        guard let actual = JSON(parsing: message.data) else { return ["it is not JSON"] }
        return wanted.mismatches(in: actual).prefix(3).map {
            "json \($0.path): the message has \($0.actualText ?? "none"), the test wants \($0.wantedText)"
        }
    }

    /// Whether it is sure to match all that `other` does.
    fileprivate func covers(_ other: MessagePattern) -> Bool {
        if condition == .any || condition == other.condition { return true }
        switch (condition, other.condition) {
        case (_, .text(.string(let text))): return (try? matches(.text(text))) == true
        case (_, .data(let data)): return (try? matches(.data(data))) == true
        case (.json(let wanted), .json(let narrower)) where wanted.isLiteral && narrower.isLiteral:
            return (try? matches(.text(narrower.compactText()))) == true
        default: return false
        }
    }
}
