#if HAS_ENGINE
import SeedbedEngine

// A frame is two 32-bit big-endian lengths, then a `FrameHead` as JSON, then the body. The body stays raw bytes, so
// that a large one is neither encoded nor copied.
extension Message {
    /// A body up to this size is joined to its head, which saves a write.
    private static let largestJoinedBody = 16 << 10

    /// The frame, in one or two pieces.
    package var encoded: [Data] {
        let (head, body) = headAndBody
        // Only a number that is not finite can fail to encode. The peer then refuses the empty head as damaged.
        let json = (try? JSONEncoder().encode(head)) ?? Data()
        let lengths = UInt64(json.count) << 32 | UInt64(body.count)
        let start = withUnsafeBytes(of: lengths.bigEndian) { Data($0) } + json
        return body.count > Self.largestJoinedBody ? [start, body] : [start + body]
    }

    /// Reads one frame. Neither its head nor its body may be longer than `limit`.
    package init(from reader: ByteReader, limit: Int = Limits.bytes) throws {
        let lengths = try reader.read(8).withUnsafeBytes { UInt64(bigEndian: $0.loadUnaligned(as: UInt64.self)) }
        let headLength = Int(lengths >> 32)
        let bodyLength = Int(lengths & 0xFFFF_FFFF)
        guard max(headLength, bodyLength) <= limit else {
            throw Limits.exceeded("a frame", size: max(headLength, bodyLength), limit: limit)
        }
        let json = try reader.read(headLength)
        let body = try reader.read(bodyLength)
        guard let head = try? JSONDecoder().decode(FrameHead.self, from: json) else { throw FrameHead.damage }
        try self.init(head: head, body: body)
    }

    private var headAndBody: (head: FrameHead, body: Data) {
        switch self {
        case .hello(let version, let token, let client):
            (.hello(version: version, token: token, client: client), Data())
        case .welcome(let lastID): (.welcome(lastID: lastID), Data())
        case .refusal(let reason): (.refusal, Data(reason.utf8))
        case .request(let id, let request): (.request(id: id, RequestHead(request)), request.body)
        case .outcome(let id, let outcome): (.outcome(id: id, OutcomeHead(outcome)), outcome.reply?.body ?? Data())
        case .event(let id, .head(let head, _)): (.responseHead(id: id, ReplyHead(withoutTiming: head)), Data())
        case .event(let id, .data(let data)): (.responseData(id: id), data)
        case .event(let id, .end(let error as SeedbedError)): (.responseRefused(id: id, message: error.message), Data())
        case .event(let id, .end(let error)): (.responseEnd(id: id, errorCode: error?.urlErrorCode), Data())
        case .receipt(let id): (.receipt(id: id), Data())
        case .socketOpen(let id, let headers): (.socketOpen(id: id, headers: headers), Data())
        case .socketEvent(let id, .message(let message), let isFromApp):
            (.socketMessage(id: id, isText: message.isText, isFromApp: isFromApp), message.data)
        case .socketEvent(let id, .close(let code, let reason), let isFromApp):
            (.socketClose(id: id, code: code, reason: reason, isFromApp: isFromApp), Data())
        case .complaint(let text, let isMiss): (.complaint(text: text, isMiss: isMiss), Data())
        case .policy(let policy): (.policy(allowsNetwork: policy == .network), Data())
        }
    }

    private init(head: FrameHead, body: Data) throws {
        switch head {
        case .hello(let version, let token, let client): self = .hello(version: version, token: token, client: client)
        case .welcome(let lastID): self = .welcome(lastID: lastID)
        case .refusal: self = .refusal(String(lossy: body))
        case .request(let id, let request): self = .request(id: id, try request.request(body: body))
        case .outcome(let id, let outcome): self = .outcome(id: id, try outcome.outcome(body: body))
        case .responseHead(let id, let reply): self = .event(id: id, .head(try reply.reply(body: Data())))
        case .responseData(let id): self = .event(id: id, .data(body))
        case .responseRefused(let id, let message): self = .event(id: id, .end(SeedbedError.invalid(message)))
        case .responseEnd(let id, let code): self = .event(id: id, .end(code.map { URLError(code: $0, url: nil) }))
        case .receipt(let id): self = .receipt(id: id)
        case .socketOpen(let id, let headers): self = .socketOpen(id: id, headers)
        case .socketMessage(let id, let isText, let isFromApp):
            self = .socketEvent(id: id, .message(SocketMessage(body, isText: isText)), isFromApp: isFromApp)
        case .socketClose(let id, let code, let reason, let isFromApp):
            self = .socketEvent(id: id, .close(code: code, reason: reason), isFromApp: isFromApp)
        case .complaint(let text, let isMiss): self = .complaint(text, isMiss: isMiss)
        case .policy(let allowsNetwork): self = .policy(allowsNetwork ? .network : .fail)
        }
    }
}
#endif
