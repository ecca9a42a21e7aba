import Seedbed
import SeedbedEngine

/// Reads what a WebSocket client sends, and joins the fragments of each message.
package struct FrameReader {
    /// A breach of RFC 6455, and how to close the socket for it.
    package struct Violation: Error, Equatable {
        package let code: Int
        package let reason: String

        init(_ reason: String, code: Int = CloseCode.protocolError) {
            self.code = code
            self.reason = reason
        }
    }

    private let reader: ByteReader
    private let limit: Int
    /// The message whose last fragment is yet to come.
    private var unfinished: SocketMessage?

    /// - Parameter limit: The most bytes of one message, all fragments together.
    package init(_ reader: ByteReader, limit: Int = Limits.bytes) {
        self.reader = reader
        self.limit = limit
    }

    /// Throws a `Violation`, or `Socket.Closed` at the stream's end.
    package mutating func next() throws -> Frame {
        while true {
            let (opcode, isFinal, length) = try head()
            if opcode.isControl {
                guard isFinal else { throw Violation("A control frame is fragmented.") }
                guard length < Frame.Bits.twoByteLength else { throw Violation("A control frame is over 125 bytes.") }
                return try Self.control(opcode, payload(Int(length)))
            }
            try readFragment(opcode, length: length)
            guard isFinal, let message = unfinished else { continue }
            unfinished = nil
            guard !message.isText || String(exactly: message.data) != nil else {
                throw Violation("A text message is not UTF-8.", code: CloseCode.invalidText)
            }
            return .event(.message(message))
        }
    }

    private func head() throws -> (opcode: Frame.Opcode, isFinal: Bool, length: UInt64) {
        let bytes = Array(try reader.read(2))
        guard bytes[0] & Frame.Bits.reserved == 0 else {
            throw Violation("A reserved bit is set, but no extension was agreed.")
        }
        guard let opcode = Frame.Opcode(rawValue: bytes[0] & Frame.Bits.opcode) else {
            throw Violation("The opcode \(bytes[0] & Frame.Bits.opcode) is reserved.")
        }
        guard bytes[1] & Frame.Bits.masked != 0 else { throw Violation("A client's frame is not masked.") }
        return (opcode, bytes[0] & Frame.Bits.final != 0, try length(stated: bytes[1] & Frame.Bits.length))
    }

    private func length(stated: UInt8) throws -> UInt64 {
        guard stated >= Frame.Bits.twoByteLength else { return UInt64(stated) }
        let isShort = stated == Frame.Bits.twoByteLength
        let length = UInt64(bigEndianBytes: try reader.read(isShort ? 2 : 8))
        guard isShort ? length >= stated : length > UInt16.max, length <= Int64.max else {
            throw Violation("A frame's length is not in its shortest form, or has its top bit set.")
        }
        return length
    }

    private mutating func readFragment(_ opcode: Frame.Opcode, length: UInt64) throws {
        guard (opcode == .continuation) == (unfinished != nil) else {
            throw Violation(
                unfinished == nil ? "A continuation has no message to continue." : "A message starts inside another.")
        }
        guard length <= limit - (unfinished?.data.count ?? 0) else {
            throw Violation(Limits.exceeded("The message", limit: limit).message, code: CloseCode.tooLarge)
        }
        let fragment = try payload(Int(length))
        if unfinished == nil {
            unfinished = SocketMessage(fragment, isText: opcode == .text)
        } else {
            unfinished?.data.append(fragment)
        }
    }

    private func payload(_ length: Int) throws -> Data {
        let mask = Array(try reader.read(4))
        var payload = try reader.read(length)
        payload.withUnsafeMutableBytes { (bytes: UnsafeMutableRawBufferPointer) in
            for index in bytes.indices { bytes[index] ^= mask[index % 4] }
        }
        return payload
    }

    private static func control(_ opcode: Frame.Opcode, _ payload: Data) throws -> Frame {
        guard opcode == .close else { return opcode == .ping ? .ping(payload) : .pong(payload) }
        if payload.isEmpty { return .event(.close(code: CloseCode.none, reason: "")) }
        let code = Int(UInt16(bigEndianBytes: payload.prefix(2)))
        guard CloseCode.canBeSent(code) else { throw Violation("A close frame has no valid code.") }
        guard let reason = String(exactly: Data(payload.dropFirst(2))) else {
            throw Violation("A close reason is not UTF-8.", code: CloseCode.invalidText)
        }
        return .event(.close(code: code, reason: reason))
    }
}
