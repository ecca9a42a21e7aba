#if HAS_ENGINE
/// A status, headers and a body with their timing: the plain data in a response, an outcome and the journal.
package struct Reply: Sendable, Equatable {
    package enum Ending: Sendable, Equatable {
        case complete
        /// A `URLError` code's raw value.
        case error(Int)
        case hang
    }

    /// The next `length` bytes of the body, due `delay` seconds after the piece before.
    package struct Chunk: Sendable, Equatable {
        package var length: Int
        package var delay: Double

        package init(length: Int, delay: Double) {
            self.length = length
            self.delay = delay
        }
    }

    package var status: Int
    package var headers: [Header]
    package var body: Data
    /// The `Content-Type`, unless `headers` has one.
    package var mediaType: String?
    package var chunks: [Chunk]?
    package var delay = 0.0
    package var bytesPerSecond: Int?
    /// How many of the body's first bytes are handed over one at a time.
    package var trickledBytes = 0
    package var ending = Ending.complete

    package init(status: Int = 200, headers: [Header] = [], body: Data = Data(), mediaType: String? = nil) {
        self.status = status
        self.headers = headers
        self.body = body
        self.mediaType = mediaType
    }

    package init(ending: Ending) {
        self.init()
        self.ending = ending
    }

    /// A server's own answer.
    package init(status: Int, explaining reason: String) {
        self.init(status: status, body: Data((reason + "\n").utf8), mediaType: MediaType.text)
    }

    /// A description of a few words, for messages.
    package var summary: String {
        let head = hasHead ? "\(status), then " : ""
        return switch ending {
        case .complete: String(status)
        case .error(let code): head + ErrorNames.name(of: code)
        case .hang: head + "hang"
        }
    }

    package var contentType: String? { headers.value("Content-Type") ?? mediaType }
    /// Whether a status and headers are sent at all.
    package var hasHead: Bool { ending == .complete || chunks != nil }

    /// Whether the app could give up before it has all of it.
    package var takesTime: Bool {
        ending == .hang || delay > 0 || chunks != nil || bytesPerSecond != nil || trickledBytes > 0
    }

    /// RFC 9110, sections 6.4.1 and 15.3.6.
    package func hasBody(method: String) -> Bool { status != 204 && status != 205 && status != 304 && method != "HEAD" }

    /// The headers as a server would send them: with the media type, and the body's true length.
    package func sentHeaders(method: String) -> [Header] {
        var sent =
            headers.isEmpty ? [] : headers.filter { !$0.isNamed("Content-Length") && !$0.isNamed("Transfer-Encoding") }
        guard status != 204 && status != 304 else { return sent }
        sent.reserveCapacity(sent.count + 2)
        if let mediaType, headers.value("Content-Type") == nil { sent.append(Header("Content-Type", mediaType)) }
        if method == "HEAD", body.isEmpty, let stated = headers.value("Content-Length") {
            sent.append(Header("Content-Length", stated))
        } else if chunks == nil || status == 205 {
            sent.append(Header("Content-Length", status == 205 ? "0" : String(body.count)))
        }
        return sent
    }

    package mutating func setBody(_ data: Data, mediaType: String) {
        body = data
        chunks = nil
        self.mediaType = mediaType
    }

    /// A body that is there already becomes the first chunk.
    package mutating func appendChunk(_ data: Data, delay: Double) {
        if chunks == nil { chunks = body.isEmpty ? [] : [Chunk(length: body.count, delay: 0)] }
        // The first piece is not copied.
        if body.isEmpty && data.startIndex == 0 { body = data } else { body.append(data) }
        chunks?.append(Chunk(length: data.count, delay: delay))
    }

    package func validate() throws {
        try Self.validate(status: status)
        try Self.validate(delay: delay)
        for chunk in chunks ?? [] { try Self.validate(delay: chunk.delay) }
        var size = 0
        for header in headers {
            try header.validate()
            size += header.name.utf8.count + header.value.utf8.count + 4
        }
        guard size <= Limits.headerBytes else {
            throw Limits.exceeded("the header section", size: size, limit: Limits.headerBytes)
        }
        guard body.count <= Limits.bytes else {
            throw Limits.exceeded("the body", size: body.count, limit: Limits.bytes)
        }
        guard bytesPerSecond ?? 1 > 0 else { throw SeedbedError.invalid("bytesPerSecond must be at least 1") }
        guard hasHead || status == 200 && body.isEmpty && headers.isEmpty else {
            throw SeedbedError.invalid(
                "a response that fails or hangs sends no status, headers or body; to send some first, use chunks")
        }
    }

    package static func validate(status: Int) throws {
        guard (200...599).contains(status) else {
            throw SeedbedError.invalid("the status \(status) is not from 200 to 599")
        }
    }

    package static func validate(delay: Double) throws {
        guard delay >= 0, delay <= Limits.delaySeconds else {
            throw SeedbedError.invalid(
                "a delay of \(secondsText(delay)) seconds is outside the limit of 0 to 3600; to never answer, hang")
        }
    }
}
#endif
