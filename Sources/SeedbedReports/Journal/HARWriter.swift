import SeedbedEngine
import SeedbedIO

/// Writes a journal as HAR 1.2. Keys that start with `_` are custom ones, which the format allows.
package enum HARWriter {
    static let kind = OutputFile.Kind("a HAR file") { content in
        let start = content.prefix(300).filter { !$0.isSpace }
        return start.starts(with: #"{"log":{"version":"1.2","creator":{"name":"Seedbed","#.utf8)
    }

    static func text(of journal: [JournalEntry], dropped: Int, redactor: Redactor) -> Data {
        let entries = redactor.redacted(journal).map(json)
        let log = JSON.fields([
            "version": .string("1.2"),
            "creator": .fields(["name": .string("Seedbed"), "version": .string(seedbedVersion)]),
            "comment": dropped == 0
                ? nil : .string("The journal had dropped its oldest \(counted(dropped, "request"))."),
            "entries": .array(entries),
        ])
        return Data(JSON.fields(["log": log]).indented() + [ASCII.lineFeed])
    }

    private static func json(of entry: JournalEntry) -> JSON {
        let request = entry.request
        let total = Int((entry.duration?.inSeconds ?? 0) * 1000)
        let wait = Int((entry.reply?.delay ?? 0) * 1000)
        let receive = max(0, total - wait)
        let (text, encoding) = spelling(of: request.body)
        let post = JSON.fields([
            "mimeType": .string(request.header("Content-Type") ?? MediaType.binary), "text": text,
            "_encoding": encoding,
        ])
        let url = request.url.cut(at: "#").before
        return .fields([
            "startedDateTime": .string(entry.date.formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))),
            "time": .integer(wait + receive),
            "request": .fields([
                "method": .string(request.method), "url": .string(url), "httpVersion": .string("HTTP/1.1"),
                "cookies": .array([]), "headers": pairs(request.headers.sorted(by: <).map { Header($0.key, $0.value) }),
                "queryString": pairs(FormField.parse(url.cut(at: "?").after ?? "").map { Header($0.name, $0.value) }),
                "postData": request.body.isEmpty ? nil : post,
                "headersSize": .integer(-1), "bodySize": .integer(request.body.count),
            ]),
            "response": response(of: entry),
            "cache": .object([]),
            "timings": .fields(["send": .integer(0), "wait": .integer(wait), "receive": .integer(receive)]),
            "_webSocketMessages": entry.socket.map { .array($0.messages.map { json(of: $0, since: entry.date) }) },
            "_stub": entry.stub.map(JSON.string), "_network": .bool(entry.reachedNetwork),
            "_explanation": entry.explanation.map(JSON.string),
            "comment": .string(
                entry.explanation
                    ?? (entry.reachedNetwork ? "Answered by the network." : "Stub: \(entry.stub ?? "none")")),
        ])
    }

    /// As Chrome spells it.
    private static func json(of entry: JournalMessage, since start: Date) -> JSON {
        .fields([
            "type": .string(entry.isFromApp ? "send" : "receive"),
            "time": .number(String(start.timeIntervalSince1970 + entry.time.inSeconds)),
            "opcode": .integer(entry.message.isText ? 1 : 2),
            "data": .string(entry.message.text ?? entry.message.data.base64EncodedString()),
        ])
    }

    /// A request without a whole answer has status 0, as in a browser's export.
    private static func response(of entry: JournalEntry) -> JSON {
        let method = entry.request.method
        let reply = entry.reply.flatMap { $0.ending == .complete || $0.isEventStream || $0.status == 101 ? $0 : nil }
        let headers = (reply?.sentHeaders(method: method) ?? []).filter { !$0.isNamed("Content-Encoding") }
        let body = reply.flatMap { $0.hasBody(method: method) ? $0.body : nil } ?? Data()
        let (text, encoding) = spelling(of: body)
        // A stub's error is replayed. Seedbed's own, and a request that the app gave up on, are not.
        var error: JSON?
        if case .error(let code) = entry.reply?.ending, reply == nil, entry.explanation == nil,
            code != NSURLErrorCancelled
        {
            error = .string(ErrorNames.name(of: code))
        }
        return .fields([
            "status": .integer(reply?.status ?? 0), "statusText": .string(reasonPhrase(for: reply?.status ?? 0)),
            "httpVersion": .string("HTTP/1.1"), "cookies": .array([]), "headers": pairs(headers),
            "content": .fields([
                "size": .integer(entry.leftOut?.responseBytes ?? body.count),
                "mimeType": .string(reply?.contentType ?? ""), "text": entry.leftOut?.responseBytes == nil ? text : nil,
                "encoding": encoding,
            ]),
            "redirectURL": .string(headers.value("Location") ?? ""),
            "headersSize": .integer(-1), "bodySize": .integer(body.count),
            "_urlError": error, "_leftOut": entry.leftOut.map { .string($0.cause) },
        ])
    }

    /// Text is written as text only if it is ASCII or JSON, since a reader takes any other to be transcoded.
    private static func spelling(of body: Data) -> (text: JSON, encoding: JSON?) {
        if body.allSatisfy({ $0 < ASCII.delete && ($0 >= ASCII.space || $0.isSpace) }) || JSON.isValid(body) {
            return (.string(String(lossy: body)), nil)
        }
        return (.string(body.base64EncodedString()), .string("base64"))
    }

    private static func pairs(_ list: [Header]) -> JSON {
        .array(list.map { .fields(["name": .string($0.name), "value": .string($0.value)]) })
    }
}
