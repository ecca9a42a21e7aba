import SeedbedEngine

// The "messages" of a journal's object. The socket's closure is the last of them.
extension SocketLog {
    var json: JSON {
        func object(isFromApp: Bool, time: Duration, _ content: KeyValuePairs<String, JSON?>) -> JSON {
            let start = JSON.fields(["from": .string(isFromApp ? "app" : "server"), "time": .seconds(time)])
            return .object([start, .fields(content)].flatMap { $0.members ?? [] })
        }
        var objects = messages.map { entry in
            let message = entry.message
            let content = JSON.string(message.text ?? message.data.base64EncodedString())
            return object(isFromApp: entry.isFromApp, time: entry.time, [message.isText ? "text" : "base64": content])
        }
        if let closure {
            let reason = closure.reason.isEmpty ? nil : JSON.string(closure.reason)
            objects.append(
                object(
                    isFromApp: closure.isFromApp, time: closure.time, ["close": .integer(closure.code), "text": reason])
            )
        }
        return .array(objects)
    }

    init(json objects: [JSON]) throws {
        self.init()
        for object in objects {
            let isFromApp = object["from"]?.string == "app"
            let time = object["time"]?.duration ?? .zero
            let text = object["text"]?.string ?? ""
            if let code = object["close"]?.wholeNumber {
                closure = SocketClosure(code: code, reason: text, isFromApp: isFromApp, time: time)
            } else {
                let message = try object.bytes(under: "base64").map(SocketMessage.data) ?? .text(text)
                append(JournalMessage(message, isFromApp: isFromApp, time: time))
            }
        }
    }
}
