#if HAS_ENGINE
import SeedbedCore

private enum SocketEventKind: Int {
    case text, data, close
}

extension FieldWriter {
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

extension FieldReader {
    mutating func socketEvent(body: Data) throws -> SocketEvent {
        switch SocketEventKind(rawValue: try integer()) {
        case .text: .message(SocketMessage(body, isText: true))
        case .data: .message(SocketMessage(body, isText: false))
        case .close: .close(code: try integer(), reason: try text())
        case nil: throw Self.damage
        }
    }
}
#endif
