import SeedbedCore

extension Reply {
    /// Puts one value in place of all those of a name.
    mutating func setHeader(_ name: String, _ value: String) {
        headers = headers.filter { !$0.isNamed(name) } + [Header(name, value)]
    }

    /// Whether this is all of a resource, of which a client may ask for a part or have a copy.
    private func isWholeRepresentation(for request: StubRequest) -> Bool {
        status == 200 && ending == .complete && (request.method == "GET" || request.method == "HEAD")
    }

    /// A 304 if the request shows that its cached copy is this response, by RFC 9110, section 13.
    func revalidated(by request: StubRequest) -> Reply {
        guard isWholeRepresentation(for: request), isCached(by: request) else { return self }
        var reply = Reply(status: 304, headers: headers.filter { !$0.isNamed("Content-Type") })
        reply.delay = delay
        return reply
    }

    private func isCached(by request: StubRequest) -> Bool {
        if let tags = request.header("If-None-Match") {
            guard let own = headers.value("ETag") else { return false }
            return tags == "*" || tags == own || Self.opaqueTags(in: tags).contains(Self.opaque(tag: own))
        }
        guard let cached = request.header("If-Modified-Since").flatMap(HTTPDate.formatter.date),
            let modified = headers.value("Last-Modified").flatMap(HTTPDate.formatter.date)
        else { return false }
        return modified <= cached
    }

    /// A comma inside a tag's quotes separates nothing.
    private static func opaqueTags(in list: String) -> [Substring] {
        var isInQuotes = false
        let tags = list.utf8.split { byte in
            if byte == ASCII.quote { isInQuotes.toggle() }
            return byte == ASCII.comma && !isInQuotes
        }
        return tags.map { opaque(tag: String(lossy: $0)) }
    }

    private static func opaque(tag: String) -> Substring { tag.trimmed.trimmingPrefix("W/") }

    /// The part of a whole body that a request's `Range` asks for, by RFC 9110, section 14.
    ///
    /// A list of ranges, or one that cannot be read, gets the whole body, as the RFC allows.
    func narrowed(toRangeOf request: StubRequest) -> Reply {
        guard isWholeRepresentation(for: request), chunks == nil, !body.isEmpty,
            headers.value("Accept-Ranges")?.equalsIgnoringCase("none") != true
        else { return self }
        var reply = self
        reply.setHeader("Accept-Ranges", "bytes")
        guard request.method == "GET", isUnchanged(since: request.header("If-Range")),
            let range = request.header("Range").flatMap(byteRange)
        else { return reply }

        guard !range.isEmpty else {
            reply.status = 416
            reply.body = Data()
            reply.setHeader("Content-Range", "bytes */\(body.count)")
            return reply
        }
        reply.status = 206
        if range.count < body.count { reply.body = Data(body.dropFirst(range.lowerBound).prefix(range.count)) }
        reply.setHeader("Content-Range", "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(body.count)")
        return reply
    }

    /// A part is sent only of the version that the client has the other parts of.
    private func isUnchanged(since validator: String?) -> Bool {
        guard let validator else { return true }
        return !validator.hasPrefix("W/")
            && [headers.value("ETag"), headers.value("Last-Modified")].contains(validator)
    }

    /// The range is empty if it lies outside the body.
    private func byteRange(_ header: String) -> Range<Int>? {
        func offset(_ text: String) -> Int? {
            let digits = text.trimmed
            return !digits.isEmpty && digits.utf8.allSatisfy(\.isDigit) ? Int(digits) ?? .max : nil
        }
        guard case (let unit, let ranges?) = header.cut(at: "="), unit.trimmed.equalsIgnoringCase("bytes"),
            case (let first, let last?) = ranges.cut(at: "-")
        else { return nil }
        if first.trimmed.isEmpty { return offset(last).map { max(0, body.count - $0)..<body.count } }
        guard let start = offset(first), let end = last.trimmed.isEmpty ? .max : offset(last), start <= end else {
            return nil
        }
        return min(start, body.count)..<min(end, body.count - 1) + 1
    }
}
