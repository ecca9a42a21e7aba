import SeedbedEngine

/// A whole message or a control frame of RFC 6455, section 5.
package enum Frame: Equatable, Sendable {
    enum Opcode: UInt8 {
        case continuation = 0
        case text = 1
        case binary = 2
        case close = 8
        case ping = 9
        case pong = 10

        var isControl: Bool { rawValue >= Opcode.close.rawValue }
    }

    /// The parts of a frame's first two bytes.
    enum Bits {
        static let final: UInt8 = 0b1000_0000
        static let reserved: UInt8 = 0b0111_0000
        static let opcode: UInt8 = 0b0000_1111
        static let masked: UInt8 = 0b1000_0000
        static let length: UInt8 = 0b0111_1111
        /// The lengths which say that the real one follows.
        static let twoByteLength: UInt8 = 126
        static let eightByteLength: UInt8 = 127
    }

    case event(SocketEvent)
    case ping(Data)
    case pong(Data)

    /// The frame as a server sends it. The payload stands apart, so that a large one is not copied.
    package var encoded: (head: Data, payload: Data) {
        let (opcode, payload) = parts
        let length: [UInt8] =
            switch payload.count {
            case ..<Int(Bits.twoByteLength): [UInt8(payload.count)]
            case ...Int(UInt16.max): [Bits.twoByteLength] + UInt16(payload.count).bigEndianBytes
            default: [Bits.eightByteLength] + UInt64(payload.count).bigEndianBytes
            }
        return (Data([Bits.final | opcode.rawValue] + length), payload)
    }

    private var parts: (Opcode, Data) {
        switch self {
        case .event(.message(let message)): (message.isText ? .text : .binary, message.data)
        case .event(.close(CloseCode.none, _)): (.close, Data())
        case .event(.close(let code, let reason)): (.close, Data(UInt16(code).bigEndianBytes + reason.utf8))
        case .ping(let payload): (.ping, payload)
        case .pong(let payload): (.pong, payload)
        }
    }
}
