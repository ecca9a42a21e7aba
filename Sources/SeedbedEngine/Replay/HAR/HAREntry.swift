#if HAS_ENGINE
/// One entry of a HAR file, with the quirks of the programs that export them.
package struct HAREntry {
    private static let keys = wordSet(
        "request response startedDateTime timings _webSocketMessages _eventSourceMessages")

    private var members: [String: JSON] = [:]
    /// Where its body's file may be. With `nil` it may name none.
    let folder: String?
    /// How many more bytes the archive's compressed bodies may grow to.
    var inflatable: Int
    package var warnings: [String] = []
    /// Whether the answer was aborted, or is not all in the archive.
    var isDamaged = false
    /// What is wrong with the answer's body, if the archive does not hold it as it was sent.
    var bodyProblem: String?

    /// Reads the value of the `log` key, and gives `body` one entry at a time, with its number.
    ///
    /// - Parameter extraKeys: The keys of an entry to keep, besides those that a replay needs.
    package static func forEach(
        inLog json: JSONReader, folder: String?, extraKeys: Set<String> = [], _ body: (inout HAREntry, Int) -> Void
    ) throws {
        let start = try json.start()
        let keys = keys.union(extraKeys)
        var number: Int?
        var inflatable = Limits.bytes
        json.damagedCharacters = 0
        try json.object { key, _ in
            guard key == "entries" else { return try json.skipUnchecked() }
            number = 0
            try json.array {
                number? += 1
                var entry = try HAREntry(reading: json, keys: keys, folder: folder, inflatable: inflatable)
                body(&entry, number ?? 0)
                inflatable = entry.inflatable
            }
        }
        guard number != nil else { throw json.problem("this is not a HAR file: its log has no \"entries\"", at: start) }
    }

    private init(reading json: JSONReader, keys: Set<String>, folder: String?, inflatable: Int) throws {
        self.folder = folder
        self.inflatable = inflatable
        guard try json.peek() == ASCII.openBrace else {
            try json.skipUnchecked()
            return
        }
        try json.object { key, _ in
            guard keys.contains(key) else { return try json.skipUnchecked() }
            json.damagedCharacters = 0
            members[key] = try json.tree()
            if json.damagedCharacters != 0 { warnings.append("its \(key) is not valid JSON text, and may be damaged") }
        }
    }

    package subscript(key: String) -> JSON? { members[key] }
    private var request: JSON? { members["request"] }

    var name: String { url.isEmpty ? "no URL" : StubRequest(method: method, url: url).description }
    /// 0 or less if the request was never answered.
    package var status: Int { members["response"]?["status"]?.numeric.flatMap { Int(exactly: $0) } ?? 0 }
    var method: String { request?["method"]?.string?.trimmed ?? "GET" }

    /// The URL, completed from the headers if it has no scheme.
    package var url: String {
        let text = request?["url"]?.string?.trimmed ?? ""
        if text.isEmpty || text.cut(at: "?").before.contains("://") { return text }
        if ["data", "blob", "about"].contains(text.cut(at: ":").before) { return text.cut(at: ":").before + ":" }
        let headers = Self.pairs(request?["headers"])
        let scheme = headers.value(":scheme") ?? "https"
        if text.hasPrefix("//") { return scheme + ":" + text }
        guard text.hasPrefix("/") else { return scheme + "://" + text }
        return (headers.value(":authority") ?? headers.value("Host")).map { "\(scheme)://\($0)\(text)" } ?? text
    }

    /// Throws if the entry cannot be replayed.
    mutating func exchange(number: Int) throws -> Exchange {
        guard request != nil, !url.isEmpty else { throw SeedbedError.invalid("it has no request") }
        guard let response = members["response"], response.members != nil else {
            throw SeedbedError.invalid("it has no response")
        }
        var sent = self.sent

        let isSocket = status == 101 || url.lowercased().hasPrefix("ws")
        if isSocket {
            guard status == 101 else { throw SeedbedError.invalid("it is a WebSocket that never opened") }
            guard self["_webSocketMessages"]?.elements != nil else {
                throw SeedbedError.invalid("it is a WebSocket, and the archive has none of its messages")
            }
            // A proxy's export gives a WebSocket the scheme of its handshake.
            sent = sent.asSocket
            sent.method = "GET"
        }
        _ = try RequestPattern(method: method, url: URLPattern.literal(sent.url), source: .named("")).compiled()

        let reply = try isSocket ? Reply(headers: headers(of: response)) : reply(response)
        try reply.validate()
        var exchange = Exchange(sent, reply, number: number, date: date)
        exchange.socket = isSocket ? socketLog(since: nil) : nil
        exchange.isDamaged = isDamaged || bodyProblem != nil && response["_leftOut"] == nil
        if let cause = response["_leftOut"]?.string {
            exchange.missReason = LeftOut(cause: cause).reason
        } else if !(300..<400).contains(status), reply.hasBody(method: sent.method) {
            exchange.missReason = bodyProblem
        }
        if let reason = exchange.missReason { warnings.append("it cannot be replayed: \(reason)") }
        exchange.isFromArchive = true
        return exchange
    }

    /// It is only compared with a cookie's expiry and with times in the request, so its day is enough.
    private var date: Date {
        members["startedDateTime"]?.string.flatMap { Date(iso8601Day: $0) } ?? Date()
    }

    package var sent: StubRequest {
        var sent = StubRequest(method: method, url: url)
        sent.headers = Self.pairs(request?["headers"]).filter { $0.name.isToken }.joined
        guard let post = request?["postData"], sent.method != "GET", sent.method != "HEAD" else { return sent }
        let text = post["text"]?.string ?? ""
        var type = sent.header("Content-Type") ?? post["mimeType"]?.string
        if !text.isEmpty {
            let isBase64 = (post["_encoding"] ?? post["encoding"])?.string == "base64"
            sent.body = (isBase64 ? base64Decoded(text) : nil) ?? Data(text.utf8)
        } else if MediaType.essence(type) == "multipart/form-data" {
            sent.body = Self.multipart(post["params"]?.elements ?? [])
            type = "multipart/form-data; boundary=\(Self.boundary)"
        } else {
            let fields = Self.pairs(post["params"]).map { percentEncoded($0.name) + "=" + percentEncoded($0.value) }
            sent.body = Data(fields.joined(separator: "&").utf8)
            type = MediaType.form
        }
        sent.headers = sent.headers.filter { !$0.key.equalsIgnoringCase("Content-Type") }
        sent.headers["Content-Type"] = type
        return sent
    }

    private static let boundary = "SeedbedArchiveBoundary"

    /// A body for an archive that has only the list of its parts.
    private static func multipart(_ parameters: [JSON]) -> Data {
        let parts = parameters.map { part in
            let file = part["fileName"]?.string.map { "; filename=\"\($0)\"" } ?? ""
            return "--\(boundary)\r\nContent-Disposition: form-data; name=\"\(part["name"]?.scalarText ?? "")\"\(file)"
                + "\r\n\r\n\(part["value"]?.scalarText ?? "")\r\n"
        }
        return parts.isEmpty ? Data() : Data((parts.joined() + "--\(boundary)--\r\n").utf8)
    }

    /// A list of `name` and `value` objects. A value that is no string is spelled as text.
    static func pairs(_ list: JSON?) -> [Header] {
        (list?.elements ?? []).flatMap { pair -> [Header] in
            guard let name = pair["name"]?.scalarText, let value = pair["value"] else { return [] }
            return (value.elements ?? [value]).compactMap(\.scalarText).map { Header(name, $0) }
        }
    }
}

extension JSON {
    /// A number, which some exporters put in quotes.
    package var numeric: Double? { scalarText.flatMap { Double($0.trimmed) }.flatMap { $0.isFinite ? $0 : nil } }
}
#endif
