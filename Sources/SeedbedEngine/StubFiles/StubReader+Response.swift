#if HAS_ENGINE
extension StubReader {
    private static let bodyKeys = ["json", "text", "base64", "file", "chunks"]
    private static let responseKeys =
        ["status", "headers"] + bodyKeys + ["delay", "bytesPerSecond", "error", "hang", "then", "clear", "socket"]
        + ResponseKey.responders.map(\.name)

    func response() throws -> StubResponse {
        let start = try json.start()
        var response = StubResponse(Reply())
        var bodyKey: String?
        var endingKey: String?
        var hasStatus = false
        try fields(Self.responseKeys) { key in
            switch key {
            case "status":
                response.reply.status = try integer()
                try Reply.validate(status: response.reply.status)
                hasStatus = true
            case "headers":
                response.reply.headers = try values(allowingAny: false).map { Header($0.name, $0.value ?? "") }
                for header in response.reply.headers { try header.validate() }
            case "delay":
                response.reply.delay = try delay()
                response.hasPace = true
            case "bytesPerSecond":
                response.reply.bytesPerSecond = try integer()
                response.hasPace = true
            case "then": response.setStates = try names()
            case "clear": response.clearedStates = try names()
            case "socket": try response.answer(with: socket())
            case "error":
                try setExclusiveKey(&endingKey, for: key)
                response.reply.ending = .error(try ErrorNames.code(named: scalar().trimmed))
            case "hang":
                guard try json.bool() else { return }
                try setExclusiveKey(&endingKey, for: key)
                response.reply.ending = .hang
            case _ where Self.bodyKeys.contains(key):
                try setExclusiveKey(&bodyKey, for: key)
                try readBody(key, into: &response.reply)
            default:
                try ResponseKey.responders.first { $0.name == key }?.read(json, &response)
            }
        }
        response.hasStatus = hasStatus
        try located(at: start) { try response.validate() }
        guard !response.reply.headers.isEmpty, response.reply.mediaType == MediaType.text, bodyKey != "file" else {
            return response
        }
        var text = response
        text.isText = true
        text = text.inCharset
        guard let problem = text.problem else { return text }
        // A recording of a server that names the wrong charset must still open.
        warn("the text is sent as UTF-8: \(problem)", at: start)
        return response
    }

    /// Notes that `key` was given, where only one of several may be.
    func setExclusiveKey(_ slot: inout String?, for key: String) throws {
        if let other = slot { throw SeedbedError.invalid("give \"\(other)\" or \"\(key)\", not both") }
        slot = key
    }

    private func readBody(_ key: String, into reply: inout Reply) throws {
        switch key {
        case "json": reply.setBody(try json.compact(), mediaType: MediaType.json)
        case "text": reply.setBody(Data(try json.string().utf8), mediaType: MediaType.text)
        case "base64": reply.setBody(try base64(), mediaType: MediaType.binary)
        case "file":
            let name = try json.string()
            let path = try self.path(of: name)
            let data = try bodies[path] ?? readFile(at: path)
            bodies[path] = data
            reply.setBody(data, mediaType: MediaType.forFile(name))
        default:
            reply.chunks = []
            try json.array { try readChunk(into: &reply) }
            reply.mediaType = reply.mediaType ?? MediaType.text
        }
    }

    /// The first chunk that has a body gives the media type.
    private func readChunk(into reply: inout Reply) throws {
        var data = Data()
        var wait = 0.0
        var bodyKey: String?
        try fields(["text", "base64", "delay"]) { key in
            if key == "delay" {
                wait = try delay()
            } else {
                try setExclusiveKey(&bodyKey, for: key)
                data = key == "text" ? Data(try json.string().utf8) : try base64()
                reply.mediaType = reply.mediaType ?? (key == "text" ? MediaType.text : MediaType.binary)
            }
        }
        reply.appendChunk(data, delay: wait)
    }

    func base64() throws -> Data {
        guard let data = base64Decoded(try json.string()) else { throw SeedbedError.invalid("this is not base64") }
        return data
    }
}
#endif
