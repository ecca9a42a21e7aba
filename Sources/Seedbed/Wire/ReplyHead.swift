#if HAS_ENGINE
import SeedbedEngine

/// A reply without its body, as it travels in a frame.
struct ReplyHead: Codable {
    private struct Chunk: Codable {
        var length: Int
        var delay: Double
    }

    private var status: Int
    private var mediaType: String?
    private var headers: [Header]?
    private var chunks: [Chunk]?
    private var delay: Double?
    private var bytesPerSecond: Int?
    private var trickledBytes: UInt32?
    private var errorCode: Int?
    private var hangs: Bool?

    init(_ reply: Reply) {
        status = reply.status
        mediaType = reply.mediaType
        if !reply.headers.isEmpty { headers = reply.headers }
        chunks = reply.chunks?.map { Chunk(length: $0.length, delay: $0.delay) }
        if reply.delay != 0 { delay = reply.delay }
        bytesPerSecond = reply.bytesPerSecond
        if reply.trickledBytes > 0 { trickledBytes = UInt32(clamping: reply.trickledBytes) }
        switch reply.ending {
        case .complete: break
        case .error(let code): errorCode = code
        case .hang: hangs = true
        }
    }

    /// The head of a response whose body and end follow as frames of their own, each sent when it is due.
    init(withoutTiming reply: Reply) {
        var head = Reply(status: reply.status, headers: reply.headers, mediaType: reply.mediaType)
        if reply.chunks != nil { head.chunks = [] }
        self.init(head)
    }

    func reply(body: Data) throws -> Reply {
        try FrameHead.check(status: status, bytesPerSecond: bytesPerSecond, delay: delay)
        var reply = Reply(status: status, headers: headers ?? [], body: body, mediaType: mediaType)
        reply.chunks = try chunks.map { try Self.checked($0, bodyLength: body.count) }
        reply.delay = delay ?? 0
        reply.bytesPerSecond = bytesPerSecond
        reply.trickledBytes = Int(trickledBytes ?? 0)
        if let errorCode { reply.ending = .error(errorCode) }
        if hangs == true { reply.ending = .hang }
        return reply
    }

    /// Throws unless the chunks add up to the body.
    private static func checked(_ chunks: [Chunk], bodyLength: Int) throws -> [Reply.Chunk] {
        var remaining = bodyLength
        for chunk in chunks {
            guard (0...remaining).contains(chunk.length), FrameHead.isValid(delay: chunk.delay) else {
                throw FrameHead.damage
            }
            remaining -= chunk.length
        }
        guard remaining == 0 else { throw FrameHead.damage }
        return chunks.map { Reply.Chunk(length: $0.length, delay: $0.delay) }
    }
}
#endif
