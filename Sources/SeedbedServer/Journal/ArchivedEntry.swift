import SeedbedCore

/// An entry of a HAR file as it was archived. Unlike a replay, it keeps requests that failed, and every header.
struct ArchivedEntry {
    private let entry: JSON
    private let request: JSON
    private let response: JSON

    init(_ entry: JSON) {
        self.entry = entry
        request = entry["request"] ?? .null
        response = entry["response"] ?? .null
    }

    /// The entry in the journal's keys.
    var journalJSON: JSON {
        let status = response["status"]?.wholeNumber.flatMap { $0 > 0 ? $0 : nil }
        let milliseconds = entry["time"]?.scalarText.flatMap { Double($0) } ?? 0
        let post = request["postData"] ?? .null
        let content = response["content"] ?? .null
        // Seedbed's own export says here what answered.
        let comment = entry["comment"]?.string ?? ""
        let isMiss = comment.hasPrefix("No stub matches")
        let stub = comment.hasPrefix("Stub: ") && comment != "Stub: none" ? comment.cut(at: " ").after : nil
        let browserError = [response["_error"], response["_failureText"]].compactMap { $0?.string }.first
        return .fields([
            "method": request["method"] ?? .string("GET"), "url": request["url"],
            "headers": Self.headers(of: request, type: post["mimeType"]),
            Self.isBase64(post["_encoding"]) ? "bodyBase64" : "body": Self.text(ofPost: post),
            "stub": stub.map(JSON.string), "network": .bool(stub == nil && !isMiss),
            "status": status.map(JSON.integer),
            "error": status == nil ? response["_urlError"] ?? .string("unknown") : nil,
            "explanation": isMiss ? .string(comment) : browserError.map(JSON.string),
            "start": entry["startedDateTime"], "duration": .number(String(max(0, milliseconds) / 1000)),
            "responseHeaders": Self.headers(of: response, type: content["mimeType"], text: content["text"]?.string),
            Self.isBase64(content["encoding"]) ? "responseBodyBase64" : "responseBody": content["text"],
            "messages": entry["_webSocketMessages"]?.elements.map(messages),
        ])
    }

    /// Chromium's key for a socket's messages. Their times count from 1970, and opcode 2 marks bytes in base64.
    private func messages(_ archived: [JSON]) -> JSON {
        let start = entry["startedDateTime"]?.string.flatMap(JournalObject.date)?.timeIntervalSince1970 ?? 0
        return .array(
            archived.map { message in
                let time = message["time"]?.scalarText.flatMap { Double($0) } ?? start
                return .fields([
                    "from": .string(message["type"]?.string == "send" ? "app" : "server"),
                    "time": .number(String(time - start)),
                    message["opcode"]?.scalarText == "2" ? "base64" : "text": message["data"],
                ])
            })
    }

    private static func isBase64(_ encoding: JSON?) -> Bool { encoding?.string?.lowercased() == "base64" }

    private static func text(ofPost post: JSON) -> JSON {
        if let text = post["text"]?.string, !text.isEmpty { return .string(text) }
        let fields = pairs(post["params"]).map { percentEncoded($0.name) + "=" + percentEncoded($0.value) }
        return .string(fields.joined(separator: "&"))
    }

    private static func headers(of message: JSON, type: JSON?, text: String? = nil) -> JSON {
        // HTTP/2's own fields repeat the method and the URL.
        var headers = pairs(message["headers"]).filter { !$0.name.hasPrefix(":") }
        if headers.value("Content-Type") == nil, let type = type?.string, type.hasBytes("/") {
            headers.append(Header("Content-Type", type))
        }
        if let text { headers.relabelCharset(forArchived: text) }
        return .object(headers.joined.map { JSON.Member($0.key, .string($0.value)) })
    }

    private static func pairs(_ list: JSON?) -> [Header] {
        (list?.elements ?? []).compactMap { pair in
            pair["name"]?.scalarText.map { Header($0, pair["value"]?.scalarText ?? "") }
        }
    }
}
