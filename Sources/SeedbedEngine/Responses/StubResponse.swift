#if HAS_ENGINE
/// One answer of a stub: a status, headers and a body, or a fault.
///
/// Start from a static member and go on with those of ``ResponseBuilder``:
///
/// ```swift
/// Stub.post("/posts").error(.timedOut).then(.status(503).header("Retry-After", "1"))
/// ```
public struct StubResponse: Sendable {
    /// `reply` without its chunks. A call between two chunks changes this, so that the chunks are not copied.
    package var replyWithoutChunks: Reply
    /// The body and its chunks, while chunks are being added.
    private var chunked: (body: SharedList<Data>, chunks: SharedList<[Reply.Chunk]>)?
    /// The delay of the whole response, saved when `delay` is called after a chunk. If another chunk or a fault
    /// follows, that call becomes a pause between them and this delay is restored.
    package var delayBeforePause: Double?

    /// Whether the body was given as text, and has yet to be put in the charset that a header may name.
    package var isText = false

    /// Whether `status` was called. Only then is the status of a real server's answer replaced.
    package var hasStatus = false
    /// Whether a delay or a rate was given, even a delay of 0.
    package var hasPace = false
    /// Makes the body anew, if it is the encoding of a value that was given without an encoder.
    package var encodeBody: (@Sendable () throws -> Data)?
    /// Why the body could not be changed. With its set's encoder it may have other keys, and `encodeBody` tries again.
    var editProblem: SeedbedError?
    /// How the response answers. Change it with `answer(with:)`.
    package private(set) var responder: any Responder = CannedResponder()
    package var setStates: [String] = []
    package var clearedStates: [String] = []
    package var gates: [ResponseGate] = []
    /// A mistake made while building, thrown where the response is used.
    package var problem: SeedbedError?

    package init(_ reply: Reply) { replyWithoutChunks = reply }

    /// The status, headers, body and timing that the response was given.
    package var reply: Reply {
        get {
            guard let chunked else { return replyWithoutChunks }
            var whole = replyWithoutChunks
            (whole.body, whole.chunks) = (chunked.body.all, chunked.chunks.all)
            return whole
        }
        // With a setter, each change would copy the body.
        _modify {
            if chunked != nil { (replyWithoutChunks, chunked) = (reply, nil) }
            yield &replyWithoutChunks
        }
    }

    /// A body that is there already becomes the first chunk.
    package mutating func appendChunk(_ data: Data, delay: Double) {
        if chunked == nil {
            replyWithoutChunks.appendChunk(data, delay: delay)
            chunked = (SharedList(replyWithoutChunks.body), SharedList(replyWithoutChunks.chunks ?? []))
            (replyWithoutChunks.body, replyWithoutChunks.chunks) = (Data(), [])
        } else {
            chunked?.body.append(contentsOf: data)
            chunked?.chunks.append(contentsOf: [Reply.Chunk(length: data.count, delay: delay)])
        }
    }

    /// The response with its text in the charset that its headers name.
    var inCharset: StubResponse {
        guard isText, !reply.headers.isEmpty, !(responder is TemplateResponder) else { return self }
        return changing {
            $0.isText = false
            try $0.reply.encodeText()
        }
    }

    /// Whether `reply` is the whole answer, the same for every request.
    package var isCanned: Bool { responder is CannedResponder }
    /// What the response does, in a few words.
    package var summary: String { responder.summary(of: self) }

    /// Picks how the response answers. A second kind is an error, since one of the two would be lost.
    package mutating func answer<Kind: Responder>(with new: Kind) throws {
        // `Stub.socket` starts with an empty script, which `network()` or `respond` may replace.
        guard isCanned || responder is Kind || script == SocketScript() else {
            throw SeedbedError.invalid("a response answers in one way; give \(responder.name) or \(new.name), not both")
        }
        // In `.status(200).network()`, the status only starts the chain. It must not replace the real status.
        if isCanned && reply.status == 200 { hasStatus = false }
        responder = new
    }

    package func validate() throws {
        if let problem = problem ?? editProblem { throw problem }
        try responder.validate(self)
        try reply.validate()
    }
}

extension StubResponse: ResponseBuilder {
    /// The response itself.
    public var response: StubResponse {
        get { self }
        set { self = newValue }
    }
}
#endif
