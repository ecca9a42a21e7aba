#if HAS_ENGINE
/// What a recorded request got, as it is replayed.
struct RecordedAnswer: Equatable {
    /// Chunks that came closer together than this were split by the network, and not by the server.
    private static let shortestPause = 0.05

    private var reply: Reply
    private let script: SocketScript?
    private var isTemplate = false
    private let missReason: String?

    init(_ exchange: Exchange, fresh: FreshValues, keepsTiming: Bool) {
        fresh.exchange = exchange
        missReason = exchange.missReason
        script = exchange.socket.map { log in
            SocketScript(
                replaying: log, chosenProtocol: exchange.reply.headers.value(Header.subprotocol),
                maker: PatternMaker(fresh: fresh, reach: .kind), keepsTiming: keepsTiming)
        }
        reply = script == nil ? exchange.reply : Reply()
        isTemplate = Self.echoState(of: exchange.request, in: &reply, fresh: fresh)
        let pauses = reply.chunks?.map(\.delay) ?? []
        if reply.isEventStream {
            reply.chunks = Self.events(in: reply)
        } else if reply.ending == .complete,
            !keepsTiming || !pauses.dropFirst().contains(where: { $0 >= Self.shortestPause })
        {
            reply.delay += pauses.reduce(0, +)
            reply.chunks = nil
        }
        reply.delay = keepsTiming ? replayable(delay: reply.delay) : 0
        reply.chunks = reply.chunks?.map {
            .init(length: $0.length, delay: keepsTiming ? replayable(delay: $0.delay) : 0)
        }
    }

    var response: StubResponse {
        if let missReason {
            return .miss(because: "The recorded answer cannot be replayed: \(missReason). Put an answer in its place.")
        }
        var response = StubResponse(reply)
        // A new response has no other way of answering that this could conflict with.
        if let script { try? response.answer(with: script) }
        return isTemplate ? response.templated() : response
    }

    /// An app refuses a sign-in whose redirect does not repeat its `state` (RFC 6749, section 10.12), so that becomes
    /// the new request's. Returns whether it did.
    private static func echoState(of request: StubRequest, in reply: inout Reply, fresh: FreshValues) -> Bool {
        guard let index = reply.headers.firstIndex(where: { $0.isNamed("Location") }),
            let state = request.query("state"), fresh.whole(state, named: "state", at: "query item") != nil,
            !reply.headers.contains(where: { $0.value.hasBytes("{{") }), !String(lossy: reply.body).hasBytes("{{")
        else { return false }
        let location = reply.headers[index].value
        let items = location.split { "?#&".contains($0) }
        guard let item = items.first(where: { FormField.parse(String($0)) == [FormField(name: "state", value: state)] })
        else { return false }
        reply.headers[index].value.replaceSubrange(item.startIndex..<item.endIndex, with: "state={{query.state}}")
        return true
    }

    /// One chunk for each event, which ends at an empty line, due when its last byte came.
    private static func events(in reply: Reply) -> [Reply.Chunk] {
        let bytes = [UInt8](reply.body)
        var arrivals = (reply.chunks ?? [])[...]
        var arrived = 0
        var events: [Reply.Chunk] = []
        var start = 0
        var isLineEmpty = false
        for (index, byte) in bytes.enumerated() {
            let isLast = index + 1 == bytes.count
            if byte == ASCII.carriageReturn && !isLast && bytes[index + 1] == ASCII.lineFeed { continue }
            let endsLine = byte == ASCII.lineFeed || byte == ASCII.carriageReturn
            if endsLine && isLineEmpty || isLast {
                var event = Reply.Chunk(length: index + 1 - start, delay: 0)
                while arrived <= index, let arrival = arrivals.popFirst() {
                    arrived += arrival.length
                    event.delay += arrival.delay
                }
                events.append(event)
                start = index + 1
            }
            isLineEmpty = endsLine
        }
        return events
    }
}

/// A measured time, to the millisecond and within what a stub may wait.
func replayable(delay: Double) -> Double { delay > 0 ? min((delay * 1000).rounded() / 1000, Limits.delaySeconds) : 0 }

extension Reply {
    package var isEventStream: Bool { hasHead && MediaType.essence(contentType) == MediaType.eventStream }
}
#endif
