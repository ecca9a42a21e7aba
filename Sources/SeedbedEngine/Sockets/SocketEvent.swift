#if HAS_ENGINE
/// What one end of an open WebSocket does.
package enum SocketEvent: Sendable, Equatable {
    case message(SocketMessage)
    case close(code: Int, reason: String)

    /// The connection is lost, with no closing handshake.
    package static let drop = SocketEvent.close(code: CloseCode.dropped, reason: "")

    package func validate() throws {
        switch self {
        case .message(let message):
            try message.validate()
        case .close(let code, let reason):
            let isBare = code == CloseCode.none || code == CloseCode.dropped
            guard isBare || CloseCode.canBeSent(code) else {
                throw SeedbedError.invalid(
                    "\(code) is not a close code; use 1000 to 1014 except 1004, or 3000 to 4999")
            }
            guard !isBare || reason.isEmpty else {
                throw SeedbedError.invalid("the close code \(code) is never sent, so it cannot have a reason")
            }
            guard reason.utf8.count <= 123 else {
                throw SeedbedError.invalid("a close reason has at most 123 bytes, not \(reason.utf8.count)")
            }
        }
    }
}

/// RFC 6455, section 7.4.
package enum CloseCode {
    package static let normal = 1000
    package static let protocolError = 1002
    /// Stands for a close frame without a code.
    package static let none = 1005
    /// Stands for a connection that ended without a close frame.
    package static let dropped = 1006
    package static let invalidText = 1007
    package static let tooLarge = 1009
    static let serverError = 1011

    package static func canBeSent(_ code: Int) -> Bool {
        (1000...1003).contains(code) || (1007...1014).contains(code) || (3000...4999).contains(code)
    }
}
#endif
