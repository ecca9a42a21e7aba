#if HAS_ENGINE
extension HAREntry {
    /// RFC 6455, section 5.2.
    private static let binaryOpcode = 2.0
    private static let textOpcode = 1.0

    /// - Parameter start: What the times count from, in seconds since 1970. With `nil` it is the first message.
    package mutating func socketLog(since start: Double?) -> SocketLog {
        let frames = self["_webSocketMessages"]?.elements ?? []
        let start = start ?? frames.first?["time"]?.numeric ?? 0
        var log = SocketLog()
        for frame in frames {
            let opcode = frame["opcode"]?.numeric ?? Self.textOpcode
            let type = frame["type"]?.string
            guard let text = frame["data"]?.string, type == "send" || type == "receive",
                opcode == Self.textOpcode || opcode == Self.binaryOpcode,
                let message = opcode == Self.textOpcode ? .text(text) : base64Decoded(text).map(SocketMessage.data)
            else { continue }
            let time = min(max((frame["time"]?.numeric ?? start) - start, 0), Double(Int32.max))
            log.append(JournalMessage(message, isFromApp: type == "send", time: .seconds(time)))
        }
        if log.dropped > 0 { warnings.append("only its last \(counted(log.messages.count, "message")) replay") }
        return log
    }
}
#endif
