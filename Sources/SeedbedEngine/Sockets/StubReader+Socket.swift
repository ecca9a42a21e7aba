#if HAS_ENGINE
extension StubReader {
    /// Reads a `socket` that stands in place of a response.
    func socketResponse() throws -> StubResponse {
        var response = StubResponse(Reply())
        try response.answer(with: socket())
        return response
    }

    /// Reads the value of a `socket` key.
    func socket() throws -> SocketScript {
        var script = SocketScript()
        var closing: [SocketScript.Step] = []
        try fields(["open", "replies", "close", "protocols", "template"]) { key in
            switch key {
            case "open": script.open = try list(of: message)
            case "replies": script.replies = try list(of: reply)
            case "close": closing = [try close()]
            case "template": script.isTemplate = try json.bool()
            default:
                script.protocols = try names()
                try SocketScript(protocols: script.protocols).validate()
            }
        }
        script.open += closing
        return script
    }

    private func reply() throws -> SocketScript.Reaction {
        let start = try json.start()
        var pattern: MessagePattern?
        var messages: [SocketScript.Step] = []
        var closing: [SocketScript.Step] = []
        var times: Int?
        try fields(["on", "send", "close", "times"]) { key in
            switch key {
            case "on": pattern = try messagePattern()
            case "send": messages = try list(of: message)
            case "close": closing = [try close()]
            default:
                times = try integer()
                guard times ?? 0 > 0 else { throw SeedbedError.invalid("times must be at least 1") }
            }
        }
        guard let pattern else {
            throw json.problem("the key \"on\" is missing; for every message, write \"on\": {}", at: start)
        }
        return SocketScript.Reaction(pattern: pattern, steps: messages + closing, times: times)
    }

    private func messagePattern() throws -> MessagePattern {
        var given: String?
        var pattern = MessagePattern.any
        try fields(["text", "json", "base64"]) { key in
            try setExclusiveKey(&given, for: key)
            switch key {
            case "text": pattern.condition = .text(try textCondition())
            case "json": pattern.condition = .json(try json.tree())
            default: pattern.condition = .data(try base64())
            }
            try pattern.validate()
        }
        return pattern
    }

    private func message() throws -> SocketScript.Step {
        let start = try json.start()
        var given: String?
        var message: SocketMessage?
        var wait = 0.0
        try fields(["text", "json", "base64", "delay"]) { key in
            if key != "delay" { try setExclusiveKey(&given, for: key) }
            switch key {
            case "text": message = .text(try json.string())
            case "json": message = SocketMessage(try json.compact(), isText: true)
            case "base64": message = .data(try base64())
            default: wait = try delay()
            }
        }
        guard let message else { throw json.problem("a message needs \"text\", \"json\" or \"base64\"", at: start) }
        return SocketScript.Step(event: .message(message), delay: wait)
    }

    /// A code, or an object with a `code`, a `reason` and a `delay`.
    private func close() throws -> SocketScript.Step {
        var code = CloseCode.normal
        var reason = ""
        var wait = 0.0
        if try json.peek() == ASCII.openBrace {
            try fields(["code", "reason", "delay"]) { key in
                switch key {
                case "code": code = try integer()
                case "reason": reason = try json.string()
                default: wait = try delay()
                }
            }
        } else {
            code = try integer()
        }
        let event = SocketEvent.close(code: code, reason: reason)
        try event.validate()
        return SocketScript.Step(event: event, delay: wait)
    }

    private func textCondition() throws -> JSON {
        let start = try json.start()
        let value = try json.tree()
        guard value.string != nil || value.wildcard != nil && value != .absent else {
            throw json.problem(#"expected a string, {"$any": true} or {"$glob": "a*"}"#, at: start)
        }
        return value
    }
}
#endif
