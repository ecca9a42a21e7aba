#if HAS_ENGINE
/// The events of an answer that are still to come, and the pause before each.
package struct EventQueue: Sendable {
    private var events: ArraySlice<(event: ResponseEvent, pause: Double)> = []
    private let bytesPerSecond: Int?
    /// How many more bytes come one at a time.
    var trickledBytes = 0

    /// An empty queue that cuts data into pieces which keep to a rate.
    package init(bytesPerSecond: Int? = nil) { self.bytesPerSecond = bytesPerSecond }

    /// The events of a reply to a request. One that hangs has no end, so more can follow.
    package init(_ reply: Reply, method: String, url: URL? = nil) {
        bytesPerSecond = reply.bytesPerSecond
        trickledBytes = reply.trickledBytes
        if reply.hasHead { append(.head(reply), after: reply.delay) }
        var rest = reply.body
        if reply.hasHead && reply.hasBody(method: method) {
            for chunk in reply.chunks ?? [Reply.Chunk(length: rest.count, delay: 0)]
            where chunk.length > 0 || chunk.delay > 0 {
                append(.data(rest.prefix(chunk.length)), after: chunk.delay)
                rest = rest.dropFirst(chunk.length)
            }
        }
        switch reply.ending {
        case .complete: append(.end(nil))
        case .error(let code): append(.end(URLError(code: code, url: url)), after: reply.hasHead ? 0 : reply.delay)
        case .hang: break
        }
    }

    mutating func append(_ event: ResponseEvent, after pause: Double = 0) { events.append((event, pause)) }

    /// The seconds before the next event, or `nil` if there is none.
    package var nextPause: Double? {
        guard let (event, pause) = events.first else { return nil }
        return pause + (bytesPerSecond.map { Double(pieceLength(of: event.byteCount)) / Double($0) } ?? 0)
    }

    /// Removes the next event, which must exist.
    package mutating func removeFirst() -> ResponseEvent {
        let event = events[events.startIndex].event
        let length = pieceLength(of: event.byteCount)
        trickledBytes = max(0, trickledBytes - length)
        if case .data(let data) = event, length < data.count {
            events[events.startIndex] = (.data(data.dropFirst(length)), 0)
        } else {
            events.removeFirst()
        }
        // A slice keeps what was removed from it alive.
        if events.isEmpty { events = [] }
        guard case .data(let data) = event else { return event }
        let piece = data.prefix(length)
        // Apps expect data that starts at index 0, which a slice does not.
        return .data(piece.startIndex == 0 ? piece : Data(piece))
    }

    /// With a rate limit, the body is sent in twenty pieces a second.
    private func pieceLength(of count: Int) -> Int {
        guard trickledBytes == 0 else { return min(count, 1) }
        return bytesPerSecond.map { min(count, max(1, $0 / 20)) } ?? count
    }
}
#endif
