#if HAS_ENGINE
/// The events of an answer that are still to come, and the pause before each.
package struct EventQueue: Sendable {
    private var events: ArraySlice<(event: ResponseEvent, pause: Double)> = []
    private let bytesPerSecond: Int?

    /// An empty queue that cuts data into pieces which keep to a rate.
    package init(bytesPerSecond: Int? = nil) { self.bytesPerSecond = bytesPerSecond }

    /// The events of a reply to a request. One that hangs has no end, so more can follow.
    package init(_ reply: Reply, method: String, url: URL? = nil) {
        bytesPerSecond = reply.bytesPerSecond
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

    /// Under a rate, a piece is a twentieth of a second's worth.
    private func pieceLength(of count: Int) -> Int { bytesPerSecond.map { min(count, max(1, $0 / 20)) } ?? count }
}

/// One step of a response that is under way: from a real server, from a test's pushes, or on its way to the app.
package enum ResponseEvent: Sendable {
    /// The status and headers, with Foundation's own object if a real server sent them. The body follows as data.
    case head(Reply, real: URLResponse? = nil)
    case data(Data)
    /// The error is a `SeedbedError` if Seedbed itself fails the request, which then fails the test too.
    case end((any Error)?)

    package var isEnd: Bool { if case .end = self { true } else { false } }
    package var byteCount: Int { if case .data(let data) = self { data.count } else { 0 } }
}

extension Error {
    /// The `URLError` code that stands for this error.
    package var urlErrorCode: Int {
        (self as? URLError)?.errorCode ?? (self is SeedbedError ? NSURLErrorResourceUnavailable : NSURLErrorUnknown)
    }
}
#endif
