#if HAS_ENGINE
/// A response's body that stays open while the test pushes into it, piece by piece.
///
/// ```swift
/// let stream = ResponseStream()
/// try network.stub(.get("/events").streaming(stream))
/// try stream.send(event: "first")
/// // Check the screen.
/// stream.finish()
/// ```
///
/// A piece goes to every request that has the stream open. While none has, pieces wait for the next one, so a test
/// need not wait for the request first. After ``finish()`` or ``cut(_:)``, a further request opens the stream anew.
///
/// An end with no piece before it counts only before the first request. Each piece restarts the request's timeout, and
/// the end of the test fails a request that is still open. It works in a scope, live and through the server.
public final class ResponseStream: Sendable {
    private struct State {
        var open: [Delivery] = []
        /// What was sent while no request had the stream open.
        var waiting: [ResponseEvent] = []
        var waitingBytes = 0
        var wasEverOpen = false
    }

    private let contentType: String
    private let state = Locked(State())

    /// Makes a stream of this media type, with nothing in it.
    public init(contentType: String = "text/event-stream") { self.contentType = contentType }

    /// Sends bytes. It throws if more than 256 MiB would be waiting for a request.
    public func send(_ data: Data) throws {
        try state.withLock { state in
            let size = state.waitingBytes + data.count
            guard size <= Limits.bytes else {
                throw Limits.exceeded("what the stream has not delivered", size: size, limit: Limits.bytes)
            }
        }
        if !data.isEmpty { push(.data(Data(data))) }
    }

    /// Sends text as it is, in UTF-8.
    public func send(_ text: String) throws { try send(Data(text.utf8)) }

    /// Sends a server-sent event. It throws if `name` or `id` holds a line break.
    public func send(event data: String, name: String? = nil, id: String? = nil) throws {
        try send(serverSentEvent(data, name: name, id: id))
    }

    /// Ends the body normally.
    public func finish() { push(.end(nil)) }

    /// Fails the request in mid-body.
    public func cut(_ code: URLError.Code = .networkConnectionLost) { push(.end(URLError(code))) }

    /// Events are queued under the lock, which fixes their order, and delivered outside it.
    private func push(_ event: ResponseEvent) {
        let deliveries = state.withLock { state in
            state.open.removeAll(where: \.isOver)
            for delivery in state.open { delivery.enqueue(event) }
            // If the app has cancelled its request, the end belongs to that request. It must not end the next one.
            let isLateEnd = event.isEnd && state.wasEverOpen && state.waiting.isEmpty
            if state.open.isEmpty && !isLateEnd {
                state.waiting.append(event)
                state.waitingBytes += event.byteCount
            }
            return state.open
        }
        for delivery in deliveries { delivery.flush() }
    }

    fileprivate func open(startingWith start: Reply, method: String) -> Delivery {
        var reply = start
        reply.chunks = reply.chunks ?? [Reply.Chunk(length: reply.body.count, delay: 0)]
        reply.mediaType = contentType
        reply.ending = .hang
        let delivery = Delivery(EventQueue(reply, method: method))
        state.withLock { state in
            let count = state.waiting.firstIndex(where: \.isEnd).map { $0 + 1 } ?? state.waiting.count
            for event in state.waiting.prefix(count) {
                delivery.enqueue(event)
                state.waitingBytes -= event.byteCount
            }
            state.waiting.removeFirst(count)
            state.wasEverOpen = true
            state.open = state.open.filter { !$0.isOver } + [delivery]
        }
        return delivery
    }

    fileprivate func validate() throws { try Header("Content-Type", contentType).validate() }
}

/// Answers with the response's own chunks, and then with what the test pushes.
private struct StreamResponder: Responder {
    let stream: ResponseStream

    var name: String { "streaming" }
    var readsBody: Bool { false }
    var fileKeys: [JSON.Member]? { nil }

    func validate(_ response: StubResponse) throws {
        try stream.validate()
        guard response.reply.ending == .complete else {
            throw SeedbedError.invalid("a stream ends when the test says so; call its finish() or cut() instead")
        }
    }

    func summary(of response: StubResponse) -> String { "\(response.reply.status), then a stream" }

    func answer(_ request: StubRequest, as response: StubResponse) -> Outcome.Kind {
        guard response.reply.hasBody(method: request.method) else { return .reply(response.reply) }
        return .stream(stream.open(startingWith: response.reply, method: request.method))
    }
}

extension ResponseBuilder {
    /// Keeps the body open for what the test pushes into `stream`, after the body or chunks that the response has.
    /// It needs a scope, a live launch or a server.
    ///
    /// ```swift
    /// Stub.get("/events").event("connected").streaming(stream)
    /// ```
    public func streaming(_ stream: ResponseStream) -> Self {
        changing { try $0.answer(with: StreamResponder(stream: stream)) }
    }
}
#endif
