#if HAS_ENGINE
import Foundation

extension StubReader {
    private static let responseKeys = [
        "status", "headers", "json", "text", "base64", "file", "chunks", "delay", "bytesPerSecond", "error", "hang",
        "network", "then", "clear",
    ]

    func response() throws -> StubResponse {
        let start = try json.start()
        var response = StubResponse(ResponsePlan())
        var (bodyKey, endingKey): (String?, String?)
        func claim(_ slot: inout String?, _ key: String) throws {
            if let other = slot { throw SeedbedError.invalid("give \"\(other)\" or \"\(key)\", not both") }
            slot = key
        }
        try fields(Self.responseKeys) { key in
            switch key {
            case "status":
                response.reply.status = try integer()
                try ResponsePlan.validate(status: response.reply.status)
            case "headers":
                response.reply.headers = try values(allowingAny: false).map { Header($0.name, $0.value ?? "") }
                for header in response.reply.headers { try header.validate() }
            case "delay": response.reply.delay = try delay()
            case "bytesPerSecond": response.reply.bytesPerSecond = try integer()
            case "then": response.setStates = try names()
            case "clear": response.clearedStates = try names()
            case "error":
                try claim(&endingKey, key)
                response.reply.ending = .error(try ErrorNames.code(named: scalar().trimmed))
            case "hang", "network":
                guard try json.bool() else { return }
                try claim(&endingKey, key)
                response.reply.ending = key == "hang" ? .hang : .network
            default:
                try claim(&bodyKey, key)
                try readBody(key, into: &response.reply)
            }
        }
        try located(at: start) { try response.validate() }
        return response
    }

    private func readBody(_ key: String, into reply: inout ResponsePlan) throws {
        switch key {
        case "json": reply.setBody(try json.compact(), mediaType: MediaType.json)
        case "text": reply.setBody(Data(try json.string().utf8), mediaType: MediaType.text)
        case "base64":
            guard let data = base64Decoded(try json.string()) else { throw SeedbedError.invalid("this is not base64") }
            reply.setBody(data, mediaType: MediaType.binary)
        case "file":
            let name = try json.string()
            let path = try self.path(of: name)
            let data = try bodies[path] ?? readFile(at: path)
            bodies[path] = data
            reply.setBody(data, mediaType: MediaType.forFile(name))
        default:
            (reply.chunks, reply.mediaType) = ([], MediaType.text)
            try json.array {
                var (text, wait) = ("", 0.0)
                try fields(["text", "delay"]) {
                    if $0 == "text" { text = try json.string() } else { wait = try delay() }
                }
                reply.appendChunk(text, delay: wait)
            }
        }
    }
}
#endif
