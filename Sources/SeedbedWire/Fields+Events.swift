#if HAS_ENGINE
import SeedbedCore

private enum SequelKind: Int {
    case none, upstream, pushes, socket
}

private enum EventKind: Int {
    case head, data, end, error, refusal
}

extension FieldWriter {
    /// A stream's pushes follow as frames of their own, already paced.
    mutating func write(_ sequel: Outcome.Sequel?) {
        switch sequel {
        case nil: write(SequelKind.none.rawValue)
        case .pushes: write(SequelKind.pushes.rawValue)
        case .socket: write(SequelKind.socket.rawValue)
        case .upstream(let alteration):
            write(SequelKind.upstream.rawValue, alteration.status ?? 0, alteration.bytesPerSecond ?? 0)
            write(alteration.headers)
            write(alteration.patch?.compactText() ?? "")
        }
    }

    /// Returns the frame's body.
    mutating func write(_ event: ResponseEvent) -> Data {
        switch event {
        case .head(let head, _):
            var bare = ResponsePlan(status: head.status, headers: head.headers, mediaType: head.mediaType)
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
}

extension FieldReader {
    mutating func sequel() throws -> Outcome.Sequel? {
        guard let kind = SequelKind(rawValue: try integer()) else { throw Self.damage }
        if kind == .socket { return .socket(SocketScript()) }
        guard kind == .upstream else { return kind == .pushes ? .pushes(ResponseFeed()) : nil }
        let (status, rate) = (try integer(upTo: 999), try integer(upTo: .max))
        return .upstream(
            Alteration(
                status: status == 0 ? nil : status, headers: try headers(), patch: JSON(parsing: Data(try text().utf8)),
                bytesPerSecond: rate == 0 ? nil : rate))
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
}
#endif
