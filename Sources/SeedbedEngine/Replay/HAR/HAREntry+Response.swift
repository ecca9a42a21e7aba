#if HAS_ENGINE
extension HAREntry {
    /// The status, the headers and the decoded body, whether or not they can be replayed.
    package mutating func received() -> (reply: Reply, wasCompressed: Bool) {
        let response = self["response"] ?? .null
        var reply = Reply(status: status, headers: headers(of: response))
        readBody(of: response["content"] ?? .null, into: &reply)
        let wasCompressed = decompress(&reply, content: response["content"] ?? .null)
        readEvents(into: &reply)
        return (reply, wasCompressed)
    }

    mutating func reply(_ response: JSON) throws -> Reply {
        if status == 0, let name = response["_urlError"]?.string {
            return Reply(ending: .error(try ErrorNames.code(named: name)))
        }
        guard status > 0 else {
            throw SeedbedError.invalid("its status is \(status), so the request was never answered")
        }
        var (reply, wasCompressed) = received()
        let content = response["content"] ?? .null
        let failure = response["_failureText"]?.string ?? ""
        let needsBody = reply.hasBody(method: method.uppercased()) && !(300..<400).contains(status)
        if needsBody {
            guard failure.isEmpty || !reply.body.isEmpty else {
                throw SeedbedError.invalid("it was aborted (\(shortened(failure)))")
            }
            bodyProblem = bodyProblem ?? Self.problem(with: reply, in: response, wasCompressed: wasCompressed)
        }
        let wasAborted = needsBody && (content["size"]?.numeric == -1 || response["_error"]?.string?.isEmpty == false)
        isDamaged = isDamaged || wasAborted || !failure.isEmpty

        let seconds = ["wait", "receive"].map { replayable(delay: (self["timings"]?[$0]?.numeric ?? 0) / 1000) }
        reply.delay = replayable(delay: seconds[0] + (reply.isEventStream ? 0 : seconds[1]))
        return reply
    }

    /// What shows that the archive has less than the whole body.
    private static func problem(with reply: Reply, in response: JSON, wasCompressed: Bool) -> String? {
        let content = response["content"] ?? .null
        let size = content["size"]?.scalarText.flatMap { Int($0) } ?? 0
        guard reply.body.isEmpty else {
            // An exporter drops a byte-order mark, which is three bytes.
            let isCut = reply.body.count + 3 < size && !wasCompressed && !JSON.isValid(reply.body)
            return isCut ? "its body is cut: the archive holds \(reply.body.count) of \(size) bytes" : nil
        }
        // An empty body has a length once it is compressed.
        let length = reply.headers.value("Content-Encoding") == nil ? reply.headers.value("Content-Length") : nil
        let hasLength = (Int(length ?? "") ?? 0) > 0
        let wasAborted = size < 0 && content["text"]?.string == nil || response["_error"]?.string?.isEmpty == false
        let isMissing = size > 0 || content.members == nil || hasLength || wasAborted
        return isMissing ? "its body was not saved" : nil
    }

    /// Chrome lists the events of a stream, and leaves its body out.
    private func readEvents(into reply: inout Reply) {
        guard reply.body.isEmpty, let events = self["_eventSourceMessages"]?.elements else { return }
        var last = events.first?["time"]?.numeric ?? 0
        for event in events {
            let labels = [("event", event["eventName"]?.string), ("id", event["eventId"]?.string)]
                .compactMap { name, value in value?.isEmpty == false ? "\(name): \(value ?? "")\n" : nil }
            let data = (event["data"]?.string ?? "").pieces("\n").map { "data: \($0)\n" }
            let time = event["time"]?.numeric ?? last
            reply.appendChunk(Data(((labels + data).joined() + "\n").utf8), delay: replayable(delay: time - last))
            last = time
        }
    }

    mutating func headers(of response: JSON) -> [Header] {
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
}
#endif
