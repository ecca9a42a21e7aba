import SeedbedHost

/// What a WebSocket client sends after the handshake.
enum SocketTarget {
    /// Small, so that short input reaches it.
    private static let limit = 1000

    static var samples: [Data] {
        let mask: [UInt8] = [1, 2, 3, 4]
        func frame(_ first: UInt8, _ payload: some Collection<UInt8>) -> Data {
            let length = payload.count < 126 ? [UInt8(payload.count) | 128] : [254, 0, UInt8(payload.count)]
            return Data([first] + length + mask + payload.enumerated().map { $1 ^ mask[$0 % 4] })
        }
        return [
            frame(129, "héllo".utf8) + frame(130, repeatElement(7, count: 200)) + frame(136, [3, 232] + "bye".utf8),
            frame(1, "é".utf8.prefix(1)) + frame(137, "p".utf8) + frame(128, "é".utf8.suffix(1)) + frame(138, []),
        ]
    }

    /// The rule that the input breaks, if any. It throws for input that is rightly refused.
    static func brokenRule(for data: Data) throws -> String? {
        let (frames, violation) = read(data, step: .max)
        guard read(data, step: 3) == (frames, violation) else { return "how the bytes arrive makes no difference" }
        for case .event(let event) in frames {
            guard (try? event.validate()) != nil else { return "what was read could be sent" }
            guard case .message(let message) = event else { continue }
            guard message.data.count <= limit else { return "no message is over the limit" }
            guard Frame.event(event).encoded.payload == message.data else { return "a message is written as it is" }
        }
        guard let violation else { return nil }
        let closing = SocketEvent.close(code: violation.code, reason: violation.reason)
        guard (try? closing.validate()) != nil else { return "a violation fits a close frame" }
        throw violation
    }

    private static func read(_ data: Data, step: Int) -> ([Frame], FrameReader.Violation?) {
        var reader = FrameReader(ByteReader(data, step: step), limit: limit)
        var frames: [Frame] = []
        do {
            while true { frames.append(try reader.next()) }
        } catch {
            return (frames, error as? FrameReader.Violation)
        }
    }
}
