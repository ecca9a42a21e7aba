#if !canImport(Darwin)
// On Apple's platforms, Foundation gives `lines` to every sequence of bytes. The linker strips no public function, so
// these are compiled into the apps that call them.
extension URLSessionBytes {
    /// The body's lines as UTF-8 text, without their endings. As on Apple's platforms, empty lines are left out.
    @_alwaysEmitIntoClient
    public var lines: AsyncThrowingStream<String, any Error> {
        // The stream has one reader, which asks for one line at a time.
        nonisolated(unsafe) var bytes = makeAsyncIterator()
        return AsyncThrowingStream {
            var line: [UInt8] = []
            while let byte = try await bytes.next() {
                line.append(byte)
                guard let length = Self.lengthOfEnding(of: line, last: byte) else { continue }
                line.removeLast(length)
                if !line.isEmpty { break }
            }
            return line.isEmpty ? nil : String(decoding: line, as: UTF8.self)
        }
    }

    @_alwaysEmitIntoClient
    static func lengthOfEnding(of line: [UInt8], last: UInt8) -> Int? {
        if last >= UInt8(ascii: "\n"), last <= UInt8(ascii: "\r") { return 1 }
        guard !Unicode.ASCII.isASCII(last) else { return nil }
        // Unicode has three more, of two and three bytes.
        switch String(decoding: line.suffix(3), as: UTF8.self).unicodeScalars.last {
        case "\u{85}": return 2
        case "\u{2028}", "\u{2029}": return 3
        default: return nil
        }
    }
}
#endif
