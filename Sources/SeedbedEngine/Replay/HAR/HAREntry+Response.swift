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

    /// RFC 6455, section 5.2.
    private static let binaryOpcode = 2.0
    private static let textOpcode = 1.0

    /// - Parameter start: What the times count from, in seconds since 1970. With `nil` it is the first message.
    package mutating func socketLog(since start: Double?) -> SocketLog {
        let frames = self["_webSocketMessages"]?.elements ?? []
        let start = start ?? frames.first?["time"]?.numeric ?? 0
        var log = SocketLog()
        for frame in frames {
            let opcode = frame["opcode"]?.numeric ?? Self.textOpcode
            let type = frame["type"]?.string
            guard let text = frame["data"]?.string, type == "send" || type == "receive",
                opcode == Self.textOpcode || opcode == Self.binaryOpcode,
                let message = opcode == Self.textOpcode ? .text(text) : base64Decoded(text).map(SocketMessage.data)
            else { continue }
            let time = min(max((frame["time"]?.numeric ?? start) - start, 0), Double(Int32.max))
            log.append(JournalMessage(message, isFromApp: type == "send", time: .seconds(time)))
        }
        if log.dropped > 0 { warnings.append("only its last \(counted(log.messages.count, "message")) replay") }
        return log
    }
}

extension HAREntry {
    /// RFC 1952, section 2.3.1.
    private static let gzipMark: [UInt8] = [31, 139]

    mutating func readBody(of content: JSON, into reply: inout Reply) {
        let text = content["text"]?.string ?? ""
        if content["encoding"]?.string?.lowercased() == "base64" {
            // A list of pieces is Polly's, and is read when it is decompressed.
            guard let data = text.hasPrefix("[") ? Data(text.utf8) : base64Decoded(text) else {
                bodyProblem = "its body is not valid base64"
                return
            }
            reply.body = data
        } else if content["_isBinary"] == .bool(true), let data = Data(hex: text.utf8) {
            reply.body = data
        } else if text.isEmpty, let name = content["_file"]?.string {
            readBody(fromFile: name, into: &reply)
        } else {
            reply.body = Data(text.utf8)
            reply.headers.relabelCharset(forArchived: text)
        }
    }

    /// Most exporters decode a body and leave its `Content-Encoding`. Returns whether this one had not.
    mutating func decompress(_ reply: inout Reply, content: JSON) -> Bool {
        guard let coding = reply.headers.value("Content-Encoding")?.lowercased(), !reply.body.isEmpty else {
            return false
        }
        let isStatedBinary = content["_isBinary"] == .bool(true) || content["encoding"] != nil
        let joined = Self.joinedPieces(of: content["text"]?.string ?? "", isBase64: content["encoding"] != nil)
        let bytes = joined ?? reply.body
        let isGzip = bytes.starts(with: Self.gzipMark) && !MediaType.essence(reply.contentType).hasSuffix("gzip")
        let isCompressed = isGzip || joined != nil && isStatedBinary || reply.isInUnknownCoding
        guard isCompressed || coding == "deflate" else { return false }
        do {
            guard isGzip || coding == "deflate" else { throw SeedbedError.invalid("only gzip and deflate are read") }
            reply.body = try inflated(bytes, name: "it", limit: inflatable)
            inflatable -= reply.body.count
        } catch {
            // Nothing marks deflate, so the exporter may well have decoded it.
            guard isCompressed else { return false }
            reply.body = bytes
            bodyProblem = "its body is still compressed; export with decoded bodies (\(error))"
        }
        return true
    }

    /// Polly keeps a compressed body as a JSON list of its pieces, each in hexadecimal or base64.
    private static func joinedPieces(of text: String, isBase64: Bool) -> Data? {
        guard text.hasPrefix("[\""), let pieces = JSON(parsing: Data(text.utf8))?.elements else { return nil }
        var joined = Data()
        let isHex = !isBase64 && pieces.first?.string?.utf8.allSatisfy { $0.hexValue != nil } == true
        for piece in pieces {
            guard let data = piece.string.flatMap({ isHex ? Data(hex: $0.utf8) : base64Decoded($0) }) else {
                return nil
            }
            joined += data
        }
        return joined
    }

    private mutating func readBody(fromFile name: String, into reply: inout Reply) {
        guard let base = folder.map(realPath), case let path = realPath(of: base + "/" + name),
            path.hasPrefix(base == "/" ? base : base + "/"), let data = try? readFile(at: path)
        else {
            bodyProblem = "its body file \(quoted(name)) is not in the archive's folder"
            return
        }
        reply.body = data
    }
}

extension Reply {
    /// Whether a body that should be text is still in Brotli or Zstandard. Its header often outlives its decoding.
    package var isInUnknownCoding: Bool {
        guard let coding = headers.value("Content-Encoding")?.lowercased(), ["br", "zstd"].contains(coding),
            MediaType.isJSON(contentType) || MediaType.essence(contentType).hasPrefix("text/")
        else { return false }
        return String(exactly: body) == nil && body.contains { $0.isControl && !$0.isSpace }
    }
}

extension [Header] {
    /// An exporter has decoded a body that it gives as text, so the charset that the server named no longer holds.
    fileprivate mutating func relabelCharset(forArchived text: String) {
        guard let index = firstIndex(where: { $0.isNamed("Content-Type") }),
            let charset = MediaType.parameter("charset", in: self[index].value),
            !charset.equalsIgnoringCase("utf-8"), text.utf8.contains(where: { $0 > ASCII.delete })
        else { return }
        self[index].value = MediaType.essence(self[index].value) + "; charset=utf-8"
    }
}
#endif
