import SeedbedEngine

extension Exchange {
    /// Throws if what the request got cannot be replayed.
    package init(recording entry: JournalEntry) throws {
        var reply = entry.reply ?? Reply(ending: .hang)
        if entry.socket != nil, entry.status == 101 {
            reply = Reply(headers: reply.headers)
        } else if reply.isEventStream, reply.ending != .complete {
            // Such a stream has no end of its own, and the app stops listening when it has enough or its test ends.
            // Only one that the server cut keeps its error.
            let wasLeft = [.cancelled, .timedOut].contains(entry.error?.code) || entry.explanation != nil
            if wasLeft { reply.ending = .hang }
        } else if reply.ending != .complete || entry.request.url.lowercased().hasPrefix("ws") {
            throw SeedbedError.invalid("it got no whole answer (\(entry.reply?.summary ?? "still waiting"))")
        }
        guard !entry.isBodyCut else { throw Limits.exceeded("its answer", limit: Limits.bytes) }
        try reply.validate()
        let url = URLPattern.literal(entry.request.url)
        _ = try RequestPattern(method: entry.request.method, url: url, source: .named("")).compiled()
        self.init(entry.request, reply, number: entry.number, date: entry.date)
        socket = entry.socket
    }
}
