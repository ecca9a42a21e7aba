#if HAS_ENGINE
// Delays, chunks and faults.
extension ResponseBuilder {
    /// Waits before answering, for at most an hour. Between a chunk and a further chunk or a fault, it waits there.
    ///
    /// ```swift
    /// Stub.get("/posts").json("[]").delay(.seconds(2))
    /// ```
    public func delay(_ delay: Duration) -> Self { self.delay(delay.inSeconds) }

    /// Waits this many seconds before answering.
    @_disfavoredOverload
    public func delay(_ seconds: TimeInterval) -> Self {
        changing {
            if $0.hasChunks { $0.delayBeforePause = $0.delayBeforePause ?? $0.reply.delay }
            $0.replyWithoutChunks.delay = seconds
            $0.hasPace = true
        }
    }

    /// Caps the rate at which the body arrives.
    public func bytesPerSecond(_ rate: Int) -> Self {
        changing {
            $0.reply.bytesPerSecond = rate
            $0.hasPace = true
        }
    }

    /// Adds a piece to a streamed body, due `delay` after the piece before. A body given before is the first piece.
    ///
    /// ```swift
    /// Stub.get("/lines").chunk("one\n").chunk("two\n", after: .seconds(1))
    /// ```
    public func chunk(_ text: String, after delay: Duration = .zero) -> Self {
        changing { $0.addChunk(Data(text.utf8), mediaType: MediaType.text, after: delay.inSeconds) }
    }

    /// Adds bytes to a streamed body, due `delay` after the piece before.
    public func chunk(_ data: Data, after delay: Duration = .zero) -> Self {
        changing { $0.addChunk(data, mediaType: MediaType.binary, after: delay.inSeconds) }
    }

    /// Adds a server-sent event to a `text/event-stream` body, due `delay` after the one before.
    ///
    /// ```swift
    /// Stub.get("/events").event("one").event("two", name: "tick", after: .seconds(1))
    /// ```
    public func event(_ data: String, name: String? = nil, id: String? = nil, after delay: Duration = .zero) -> Self {
        changing {
            if let type = $0.reply.mediaType, !type.hasPrefix("text/"), !$0.hasChunks {
                throw SeedbedError.invalid("an event cannot follow a body of \(type); give that body as an event too")
            }
            let event = try serverSentEvent(data, name: name, id: id)
            $0.replyWithoutChunks.mediaType = MediaType.eventStream
            $0.addChunk(Data(event.utf8), mediaType: MediaType.eventStream, after: delay.inSeconds)
        }
    }

    /// Fails the request with `code`, after the chunks if there are any.
    ///
    /// ```swift
    /// Stub.get("/posts").error(.notConnectedToInternet)
    /// ```
    public func error(_ code: URLError.Code) -> Self { changing { try $0.end(with: .error(code.rawValue)) } }

    /// Fails the request with the code of `error`.
    @_disfavoredOverload
    public func error(_ error: URLError) -> Self { self.error(error.code) }

    /// Never finishes, after the chunks if there are any. The request's timeout still fires.
    public func hang() -> Self { changing { try $0.end(with: .hang) } }
}

extension StubResponse {
    var hasChunks: Bool { reply.chunks != nil }

    /// - Parameter mediaType: The body's, if this is its first piece.
    fileprivate mutating func addChunk(_ data: Data, mediaType: String, after delay: Double) {
        encodeBody = nil
        isText = mediaType == MediaType.text && (isText || reply.mediaType == nil)
        replyWithoutChunks.mediaType = reply.mediaType ?? mediaType
        if let original = delayBeforePause {
            appendChunk(Data(), delay: reply.delay)
            replyWithoutChunks.delay = original
            delayBeforePause = nil
        }
        appendChunk(data, delay: delay)
    }

    fileprivate mutating func end(with ending: Reply.Ending) throws {
        guard reply.ending == .complete || (reply.ending == .hang) == (ending == .hang) else {
            throw SeedbedError.invalid("a response ends in one way; give error or hang, not both")
        }
        if delayBeforePause != nil { addChunk(Data(), mediaType: MediaType.text, after: 0) }
        reply.ending = ending
    }
}
#endif
