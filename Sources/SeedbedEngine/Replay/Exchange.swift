#if HAS_ENGINE
/// A request and the answer that it once got, from a recording or a HAR file.
package struct Exchange: Sendable {
    /// These describe one connection or one encoding of the body, so they are false on replay.
    private static let transportHeaders: Set<String> = [
        "connection", "keep-alive", "proxy-connection", "transfer-encoding", "trailer", "upgrade", "content-encoding",
        "content-length",
    ]

    package var request: StubRequest
    package var reply: Reply
    /// The request's place in its traffic.
    package let number: Int
    /// When the request was made.
    package let date: Date
    /// The messages of both directions, if it is a WebSocket.
    package var socket: SocketLog?
    /// Whether the answer was aborted or is not all there. It then gives way to a whole one.
    var isDamaged = false
    /// Why the answer cannot be replayed, such as that its body was not saved. Its requests then fail with this.
    package var missReason: String?
    /// Whether a browser or a proxy saw the request. It then has headers that an app never sets, and may lack its body.
    var isFromArchive = false
    /// Whether it answers only its very own request, since a file already has a stub for the others of its kind.
    package var standsAlone = false

    package init(_ request: StubRequest, _ reply: Reply, number: Int, date: Date) {
        self.request = request.decompressed
        self.reply = reply
        self.number = number
        self.date = date
        self.reply.headers = reply.headers.compactMap { header in
            let name = header.name.lowercased()
            if name == "set-cookie" {
                let sent = reply.headers.value("Date").flatMap(SetCookie.date) ?? date
                return Header(header.name, Self.withoutExpiry(header.value, sent: sent))
            }
            return Self.transportHeaders.contains(name) && (name, request.method) != ("content-length", "HEAD")
                ? nil : header
        }
    }

    /// A cookie that was live when it was sent must be live on replay, years later; one that was deleted stays so.
    private static func withoutExpiry(_ cookie: String, sent: Date) -> String {
        let parts = cookie.pieces(";")
        let kept = parts.dropFirst().filter {
            !["expires", "max-age"].contains($0.cut(at: "=").before.trimmed.lowercased())
        }
        let isDeletion = SetCookie(cookie, now: sent)?.expiry.map { $0 <= sent } ?? false
        return ([parts[0]] + kept).joined(separator: ";") + (isDeletion ? "; Max-Age=0" : "")
    }
}

extension StubRequest {
    /// The same request with its body as conditions see it.
    package var decompressed: StubRequest {
        guard header("Content-Encoding") != nil, let decoded = try? decodedBody, decoded != body else { return self }
        var copy = self
        copy.body = decoded
        copy.headers = headers.filter { !$0.key.equalsIgnoringCase("Content-Encoding") }
        return copy
    }
}
#endif
