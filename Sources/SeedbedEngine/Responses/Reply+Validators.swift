#if HAS_ENGINE
extension Reply {
    /// Whether the reply is a complete resource, so that range requests and conditional requests apply to it.
    package func isWholeRepresentation(for request: StubRequest) -> Bool {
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
            if tags.trimmed == "*" { return true }
            guard let own = headers.value("ETag") else { return false }
            return tags == own || Self.opaqueTags(in: tags).contains(Self.opaque(tag: own))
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
}

extension Outcome {
    /// The outcome, or a 304 if the request's headers show that the app has this reply in its cache.
    func revalidated(by request: StubRequest) -> Outcome {
        request.headers.isEmpty ? self : changingReply { $0.revalidated(by: request) }
    }
}
#endif
