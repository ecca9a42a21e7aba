#if HAS_ENGINE
import SeedbedEngine

/// Writes a frame's fields: integers in base 128, low digits first, and text as its length and UTF-8.
struct FieldWriter {
    private var bytes = [UInt8](repeating: 0, count: 8)

    mutating func write(_ integers: Int...) {
        for integer in integers {
            var rest = UInt(bitPattern: integer)
            while rest >= 0x80 {
                bytes.append(UInt8(rest & 0x7F) | 0x80)
                rest >>= 7
            }
            bytes.append(UInt8(rest))
        }
    }

    mutating func write(_ texts: String...) {
        for text in texts {
            write(text.utf8.count)
            bytes += text.utf8
        }
    }

    mutating func write(_ headers: [Header]) {
        write(headers.count)
        for header in headers { write(header.name, header.value) }
    }

    /// All but the body. Delays travel in microseconds.
    mutating func write(_ reply: Reply) {
        write(reply.status, Int(reply.delay * 1e6), reply.bytesPerSecond ?? 0)
        switch reply.ending {
        case .complete: write(0, 0)
        case .error(let code): write(1, code)
        case .hang: write(2, 0)
        }
        write(reply.mediaType ?? "")
        write(reply.headers)
        write(reply.chunks.map { $0.count + 1 } ?? 0)
        for chunk in reply.chunks ?? [] { write(chunk.length, Int(chunk.delay * 1e6)) }
    }

    mutating func frame(bodyLength: Int) -> Data {
        let lengths = (UInt64(bytes.count - 8) << 32 | UInt64(bodyLength)).bigEndian
        bytes.withUnsafeMutableBytes { $0.storeBytes(of: lengths, as: UInt64.self) }
        return Data(bytes)
    }

    /// Returns the frame's body. A stream's events follow as frames of their own, already paced.
    mutating func write(_ kind: Outcome.Kind) -> Data {
        switch kind {
        case .reply(let reply):
            write(OutcomeKind.reply.rawValue)
            write(reply)
            return reply.body
        case .stream: write(OutcomeKind.stream.rawValue)
        case .network(let alteration):
            write(OutcomeKind.network.rawValue, alteration.status ?? 0, alteration.bytesPerSecond ?? 0)
            write(alteration.headers)
            write(alteration.patch?.compactText() ?? "")
            write(Int(alteration.delay * 1e6))
        case .socket(_, let head):
            write(OutcomeKind.socket.rawValue)
            write(head)
        }
        return Data()
    }

    /// Returns the frame's body.
    mutating func write(_ event: ResponseEvent) -> Data {
        switch event {
        case .head(let head, _):
            var bare = Reply(status: head.status, headers: head.headers, mediaType: head.mediaType)
            bare.chunks = head.chunks.map { _ in [] }
            write(EventKind.head.rawValue)
            write(bare)
        case .data(let data):
            write(EventKind.data.rawValue)
            return data
        case .end(nil): write(EventKind.end.rawValue)
        case .end(let error as SeedbedError):
            write(EventKind.refusal.rawValue)
            write(error.message)
        case .end(let error?): write(EventKind.error.rawValue, error.urlErrorCode)
        }
        return Data()
    }

    /// Returns the frame's body.
    mutating func write(_ event: SocketEvent) -> Data {
        switch event {
        case .message(let message):
            write((message.isText ? SocketEventKind.text : .data).rawValue)
            return message.data
        case .close(let code, let reason):
            write(SocketEventKind.close.rawValue, code)
            write(reason)
            return Data()
        }
    }
}

/// Reads what `FieldWriter` wrote, trusting none of it.
struct FieldReader {
    static let damage = SeedbedError(.socketFailed, "a frame is damaged")

    private var rest: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) { rest = bytes[...] }

    mutating func integer() throws -> Int {
        var value: UInt = 0
        var shift: UInt = 0
        while shift < 64, let byte = rest.popFirst() {
            value |= UInt(byte & 0x7F) << shift
            if byte < 0x80 { return Int(bitPattern: value) }
            shift += 7
        }
        throw Self.damage
    }

    mutating func text() throws -> String {
        let length = try integer(upTo: rest.count)
        guard length <= rest.count else { throw Self.damage }
        defer { rest = rest.dropFirst(length) }
        return String(lossy: rest.prefix(length))
    }

    /// Empty text stands for `nil`.
    mutating func optionalText() throws -> String? {
        let text = try text()
        return text.isEmpty ? nil : text
    }

    /// 0 stands for `nil`.
    private mutating func optionalInteger(upTo limit: Int = .max) throws -> Int? {
        let value = try integer(upTo: limit)
        return value == 0 ? nil : value
    }

    mutating func headers() throws -> [Header] {
        try (0..<integer(upTo: rest.count)).map { _ in Header(try text(), try text()) }
    }

    mutating func reply(body: Data) throws -> Reply {
        var reply = Reply(status: try integer(upTo: 999), body: body)
        reply.delay = try delay()
        reply.bytesPerSecond = try optionalInteger()
        let (kind, code) = (try integer(upTo: 2), try integer())
        reply.ending = kind == 0 ? .complete : kind == 1 ? .error(code) : .hang
        reply.mediaType = try optionalText()
        reply.headers = try headers()
        let count = try integer(upTo: rest.count + 1)
        guard count > 0 else { return reply }
        var left = body.count
        reply.chunks = try (1..<count).map { _ in
            let length = try integer(upTo: left)
            left -= length
            return Reply.Chunk(length: length, delay: try delay())
        }
        guard left == 0 else { throw Self.damage }
        return reply
    }

    mutating func delay() throws -> Double { Double(try integer(upTo: Int(Limits.delaySeconds * 1e6))) / 1e6 }

    mutating func integer(upTo limit: Int) throws -> Int {
        let value = try integer()
        guard value >= 0, value <= limit else { throw Self.damage }
        return value
    }

    mutating func outcomeKind(body: Data) throws -> Outcome.Kind {
        switch OutcomeKind(rawValue: try integer()) {
        case .reply: return .reply(try reply(body: body))
        case .stream: return .stream(Delivery())
        case .network:
            let (status, rate) = (try optionalInteger(upTo: 999), try optionalInteger())
            let (headers, patch) = (try self.headers(), JSON(parsing: Data(try text().utf8)))
            return .network(
                Alteration(status: status, headers: headers, patch: patch, bytesPerSecond: rate, delay: try delay()))
        case .socket: return .socket(SocketScript(), head: try reply(body: Data()))
        case nil: throw Self.damage
        }
    }

    mutating func event(body: Data) throws -> ResponseEvent {
        switch EventKind(rawValue: try integer()) {
        case .head: .head(try reply(body: Data()))
        case .data: .data(body)
        case .end: .end(nil)
        case .error: .end(URLError(code: try integer(), url: nil))
        case .refusal: .end(SeedbedError.invalid(try text()))
        case nil: throw Self.damage
        }
    }

    mutating func socketEvent(body: Data) throws -> SocketEvent {
        switch SocketEventKind(rawValue: try integer()) {
        case .text: .message(SocketMessage(body, isText: true))
        case .data: .message(SocketMessage(body, isText: false))
        case .close: .close(code: try integer(), reason: try text())
        case nil: throw Self.damage
        }
    }
}

private enum OutcomeKind: Int {
    case reply, stream, network, socket
}

private enum EventKind: Int {
    case head, data, end, error, refusal
}

private enum SocketEventKind: Int {
    case text, data, close
}
#endif
