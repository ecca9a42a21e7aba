#if HAS_ENGINE
import Foundation

/// One entry of a HAR file, with the quirks of the programs that export them.
struct HAREntry {
    private var request: JSON?
    private var response: JSON?
    private var started: String?
    private let folder: String
    var warnings: [String] = []

    init(reading json: JSONReader, folder: String) throws {
        self.folder = folder
        guard try json.peek() == 0x7B else {
            try json.skipUnchecked()
            return
        }
        try json.object { key, _ in
            json.damagedCharacters = 0
            switch key {
            case "request": request = try json.tree()
            case "response": response = try json.tree()
            case "startedDateTime": started = try json.tree().string
            default: return try json.skipUnchecked()
            }
            if json.damagedCharacters != 0 { warnings.append("its \(key) is not valid JSON text, and may be damaged") }
        }
    }

    var name: String { url.isEmpty ? "no URL" : StubRequest(method: method, url: url).description }
    private var method: String { request?["method"]?.string?.trimmed ?? "GET" }

    /// The URL, completed from the headers if it has no scheme.
    var url: String {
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
        guard let request, !url.isEmpty else { throw SeedbedError.invalid("it has no request") }
        guard let response, response.members != nil else { throw SeedbedError.invalid("it has no response") }
        let status = response["status"]?.scalarText.flatMap { Double($0.trimmed) }.flatMap { Int(exactly: $0) } ?? 0
        guard status != 101, !url.lowercased().hasPrefix("ws") else { throw SeedbedError.invalid("it is a WebSocket") }
        _ = try RequestPattern(method: method, url: URLPattern.literal(url), source: .named("")).compiled()

        var reply: ResponsePlan
        if status == 0, let name = response["_urlError"]?.string {
            reply = ResponsePlan(ending: .error(try ErrorNames.code(named: name)))
        } else if status == 0 {
            throw SeedbedError.invalid("its status is 0, so the request was never answered")
        } else {
            reply = ResponsePlan(status: status, headers: headers(of: response))
            readBody(of: response["content"] ?? .null, into: &reply)
            if status == 304 && !reply.body.isEmpty { reply.status = 200 }
        }
        try reply.validate()

        var sent = StubRequest(method: method, url: url)
        sent.headers = Self.pairs(request["headers"]).filter { $0.name.isToken }.joined
        if let post = request["postData"], sent.method != "GET", sent.method != "HEAD" {
            let fields = Self.pairs(post["params"]).map { percentEncoded($0.name) + "=" + percentEncoded($0.value) }
            let text = post["text"]?.string ?? ""
            sent.body = Data((text.isEmpty ? fields.joined(separator: "&") : text).utf8)
            if post["_encoding"]?.string == "base64" { sent.body = base64Decoded(text) ?? sent.body }
            if let type = text.isEmpty ? MediaType.form : sent.header("Content-Type") ?? post["mimeType"]?.string {
                sent.headers = sent.headers.filter { !$0.key.equalsIgnoringCase("Content-Type") }
                sent.headers["Content-Type"] = type
            }
        }
        // Only a cookie's expiry is compared with this date, so its day is enough.
        let day = started?.prefix(10).split(separator: "-").compactMap { Int($0) } ?? []
        let date = day.count == 3 ? SetCookie.date(year: day[0], month: day[1], day: day[2], seconds: 0) : nil
        return Exchange(sent, reply, number: number, date: date ?? Date())
    }

    private mutating func headers(of response: JSON) -> [Header] {
        var headers: [Header] = []
        for pair in Self.pairs(response["headers"]) where !pair.name.hasPrefix(":") {
            // Some exporters join the values of a repeated header with line breaks.
            for value in pair.isNamed("Set-Cookie") ? Header.splitCookies(pair.value) : pair.value.pieces("\n") {
                let header = Header(pair.name.trimmed, value.trimmed)
                do {
                    try header.validate()
                    headers.append(header)
                } catch {
                    warnings.append("a header was dropped: \(error)")
                }
            }
        }
        var implied: [Header] = []
        for cookie in response["cookies"]?.elements ?? [] {
            guard let name = cookie["name"]?.string, let value = cookie["value"]?.scalarText else { continue }
            let scope = ["Domain", "Path"].compactMap { key in cookie[key.lowercased()]?.string.map { "; \(key)=\($0)" }
            }
            implied.append(Header("Set-Cookie", "\(name)=\(value)" + scope.joined()))
        }
        implied.append(Header("Location", response["redirectURL"]?.string ?? ""))
        if let type = response["content"]?["mimeType"]?.string, type.contains("/") {
            implied.append(Header("Content-Type", type))
        }
        return headers
            + implied.filter { !$0.value.isEmpty && headers.value($0.name) == nil && (try? $0.validate()) != nil }
    }

    private mutating func readBody(of content: JSON, into reply: inout ResponsePlan) {
        let text = content["text"]?.string ?? ""
        if content["encoding"]?.string?.lowercased() == "base64" {
            guard let data = base64Decoded(text) else {
                return warnings.append("its body is not valid base64, so it replays with none")
            }
            reply.body = data
        } else if text.isEmpty, let name = content["_file"]?.string {
            let base = URL(fileURLWithPath: folder).resolvingSymlinksInPath().path
            let path = URL(fileURLWithPath: base + "/" + name).resolvingSymlinksInPath().path
            guard path.hasPrefix(base == "/" ? base : base + "/"), let data = try? readFile(at: path) else {
                return warnings.append(
                    "its body file \(quoted(name)) is not in the archive's folder, so it replays with none")
            }
            reply.body = data
        } else {
            reply.body = Data(text.utf8)
            // The exporter decoded the text, so the charset that the server named no longer holds.
            if let index = reply.headers.firstIndex(where: { $0.isNamed("Content-Type") }),
                let charset = MediaType.parameter("charset", in: reply.headers[index].value),
                !charset.equalsIgnoringCase("utf-8"), text.utf8.contains(where: { $0 >= 0x80 })
            {
                reply.headers[index].value = MediaType.essence(reply.headers[index].value) + "; charset=utf-8"
            }
        }
        let size = content["size"]?.scalarText.flatMap { Int($0) } ?? 0
        guard reply.hasBody(method: method.uppercased()), !(300..<400).contains(reply.status) else { return }
        if reply.body.isEmpty && (size > 0 || content.members == nil) {
            warnings.append("its body is missing, so it replays with none")
        } else if reply.body.count < size && !JSON.isValid(reply.body) {
            warnings.append("its body is cut: the archive holds \(reply.body.count) of \(size) bytes")
        } else if reply.headers.value("Content-Encoding") == "gzip" && reply.body.starts(with: [0x1F, 0x8B]) {
            warnings.append("its body is still compressed, and replays that way; export with decoded bodies")
        }
    }

    /// A list of `name` and `value` objects. A value that is no string is spelled as text.
    private static func pairs(_ list: JSON?) -> [Header] {
        (list?.elements ?? []).flatMap { pair -> [Header] in
            guard let name = pair["name"]?.scalarText, let value = pair["value"] else { return [] }
            return (value.elements ?? [value]).compactMap(\.scalarText).map { Header(name, $0) }
        }
    }
}
#endif
