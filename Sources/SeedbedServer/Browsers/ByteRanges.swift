import SeedbedCore

extension ResponsePlan {
    /// The part of a whole body that a request's `Range` asks for, by RFC 9110, section 14.
    ///
    /// A list of ranges, or one that cannot be read, gets the whole body, as the RFC allows.
    func narrowed(toRangeOf request: StubRequest) -> ResponsePlan {
        guard isWholeRepresentation(for: request), chunks == nil, !body.isEmpty,
            headers.value("Accept-Ranges")?.equalsIgnoringCase("none") != true
        else { return self }
        var plan = self
        plan.setHeader("Accept-Ranges", "bytes")
        guard request.method == "GET", isUnchanged(since: request.header("If-Range")),
            let range = request.header("Range").flatMap(byteRange)
        else { return plan }

        guard !range.isEmpty else {
            plan.status = 416
            plan.body = Data()
            plan.setHeader("Content-Range", "bytes */\(body.count)")
            return plan
        }
        plan.status = 206
        if range.count < body.count { plan.body = Data(body.dropFirst(range.lowerBound).prefix(range.count)) }
        plan.setHeader("Content-Range", "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(body.count)")
        return plan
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
