import SeedbedEngine

extension JournalObject {
    /// Only the URL and the method must be there. A journal of an earlier release has no times and no responses.
    init(json: JSON, number: Int) throws {
        guard let url = json["url"]?.string, let method = json["method"]?.string else {
            throw SeedbedError.invalid("this is no request, as it has no \"\(json["url"] == nil ? "url" : "method")\"")
        }
        let headers = Self.headers(json["headers"]).joined
        entry = JournalEntry(
            StubRequest(method: method, url: url, headers: headers, body: try Self.body("body", in: json)))
        entry.number = number
        entry.stub = json["stub"]?.string
        entry.slowedBy = json["slowedBy"]?.elements?.compactMap(\.string) ?? []
        entry.reachedNetwork = json["network"] == .bool(true)
        entry.explanation = json["explanation"]?.string
        entry.date = json["start"]?.string.flatMap { try? Date(instant: $0) } ?? .distantPast
        entry.duration = json["duration"]?.duration
        entry.reply = try Self.reply(in: json)
        entry.socket = try json["messages"]?.elements.map(SocketLog.init(json:))
        entry.breaches = json["breaches"]?.elements?.compactMap(\.string) ?? []
        entry.leftOut = json["omittedBecause"]?.string.map { LeftOut(cause: $0) }
        omittedBytes = json["responseBodyOmitted"]?.wholeNumber
        omittedRequestBytes = json["bodyOmitted"]?.wholeNumber
        omittedMessages = json["messagesOmitted"]?.wholeNumber.flatMap { Int32(exactly: $0) }.map(Int.init)
    }

    private static func reply(in json: JSON) throws -> Reply? {
        let error = json["error"]?.string.map { (try? ErrorNames.code(named: $0)) ?? NSURLErrorUnknown }
        guard let status = json["status"]?.wholeNumber else {
            return error.map { Reply(ending: .error($0)) }
        }
        var reply = Reply(status: status, headers: headers(json["responseHeaders"]).splittingCookies)
        reply.appendChunk(try body("responseBody", in: json), delay: 0)
        reply.ending = error.map { .error($0) } ?? .complete
        return reply
    }

    private static func headers(_ json: JSON?) -> [Header] {
        (json?.members ?? []).map { Header($0.key, $0.value.scalarText ?? "") }
    }

    private static func body(_ key: String, in json: JSON) throws -> Data {
        try json.bytes(under: key + "Base64") ?? Data((json[key]?.string ?? "").utf8)
    }
}
