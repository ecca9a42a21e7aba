#if HAS_ENGINE
import Foundation

/// A reply as timed events. Every door paces its answers with it.
package struct Playback: Sendable, Sequence, IteratorProtocol {
    package enum Event: Sendable {
        case head
        case data(Data)
        case end
    }

    private let reply: ResponsePlan
    private var chunks: ArraySlice<ResponsePlan.Chunk>
    private var offset = 0
    private var leftInChunk = 0
    private var due: Double
    private var isHeadPending: Bool
    private var isOver = false

    package init(_ reply: ResponsePlan, method: String) {
        self.reply = reply
        let whole = [ResponsePlan.Chunk(length: reply.body.count, delay: 0)]
        chunks = reply.hasHead && reply.hasBody(method: method) ? (reply.chunks ?? whole)[...] : []
        due = reply.delay
        isHeadPending = reply.hasHead
    }

    /// How much of `count` bytes to deliver at once under a cap: a twentieth of a second's worth.
    static func pieceLength(of count: Int, bytesPerSecond: Int) -> Int {
        Swift.min(count, Swift.max(1, bytesPerSecond / 20))
    }

    /// The next event, and its time in seconds from the start.
    package mutating func next() -> (due: Double, event: Event)? {
        if isHeadPending {
            isHeadPending = false
            return (due, .head)
        }
        while leftInChunk == 0, let chunk = chunks.popFirst() {
            leftInChunk = chunk.length
            due += chunk.delay
        }
        guard leftInChunk > 0 else {
            defer { isOver = true }
            return isOver ? nil : (due, .end)
        }
        var length = leftInChunk
        if let rate = reply.bytesPerSecond {
            length = Self.pieceLength(of: length, bytesPerSecond: rate)
            due += Double(length) / Double(rate)
        }
        let start = reply.body.startIndex + offset
        offset += length
        leftInChunk -= length
        // A copy, since a slice keeps its parent's indices and apps expect data that starts at 0.
        return (due, .data(length == reply.body.count ? reply.body : reply.body.subdata(in: start..<start + length)))
    }
}
#endif
