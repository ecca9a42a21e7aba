import SeedbedEngine

extension SocketScript {
    /// The value of a stub file's `socket` key.
    package var json: JSON {
        let rules = replies.map { rule in
            JSON.fields([
                "on": rule.pattern.json, "times": rule.times.map { .integer(min($0, Int(Int32.max))) },
                "send": Self.messages(in: rule.steps), "close": Self.closing(in: rule.steps),
            ])
        }
        return .fields([
            "protocols": protocols.isEmpty ? nil : .array(protocols.map(JSON.string)),
            "open": Self.messages(in: open),
            "replies": rules.isEmpty ? nil : .array(rules),
            "close": Self.closing(in: open),
            "template": isTemplate ? .bool(true) : nil,
        ])
    }

    private static func messages(in steps: [Step]) -> JSON? {
        let list: [JSON] = steps.compactMap { step in
            guard case .message(let message) = step.event else { return nil }
            // Only JSON that reads back byte for byte is written as JSON.
            let tree = message.isText ? JSON(parsing: message.data) : nil
            let isJSON = tree?.scalarText == nil && tree.map { Data($0.asciiText.utf8) } == message.data
            return .fields([
                "json": isJSON ? tree : nil,
                "text": isJSON ? nil : message.text.map(JSON.string),
                "base64": message.isText ? nil : .string(message.data.base64EncodedString()),
                "delay": delay(of: step),
            ])
        }
        return list.isEmpty ? nil : .array(list)
    }

    private static func closing(in steps: [Step]) -> JSON? {
        guard let step = steps.last, case .close(let code, let reason) = step.event else { return nil }
        if reason.isEmpty && step.delay == 0 { return .integer(code) }
        return .fields([
            "code": .integer(code), "reason": reason.isEmpty ? nil : .string(reason), "delay": delay(of: step),
        ])
    }

    private static func delay(of step: Step) -> JSON? { step.delay == 0 ? nil : .number(secondsText(step.delay)) }
}

extension MessagePattern {
    fileprivate var json: JSON {
        switch condition {
        case .any: .object([])
        case .text(let wanted): .fields(["text": wanted])
        case .json(let wanted): .fields(["json": wanted])
        case .data(let data): .fields(["base64": .string(data.base64EncodedString())])
        }
    }
}
