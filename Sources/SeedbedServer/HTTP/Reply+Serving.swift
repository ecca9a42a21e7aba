import SeedbedEngine

extension Reply {
    /// Puts one value in place of all those of a name.
    mutating func setHeader(_ name: String, _ value: String) {
        headers = headers.filter { !$0.isNamed(name) } + [Header(name, value)]
    }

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
