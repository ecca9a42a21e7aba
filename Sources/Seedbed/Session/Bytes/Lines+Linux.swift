#if !canImport(Darwin)
import SeedbedCore

// On Apple's platforms, Foundation gives `lines` to every sequence of bytes.
extension URLSessionBytes {
    /// The body's lines as UTF-8 text, without their endings. As on Apple's platforms, empty lines are left out.
    public var lines: Lines { Lines(bytes: self) }

    /// The lines of a body.
    public struct Lines: AsyncSequence, Sendable {
        /// A line.
        public typealias Element = String

        /// Reads the lines.
        public struct AsyncIterator: AsyncIteratorProtocol {
            fileprivate var bytes: URLSessionBytes.AsyncIterator

            /// The next line, as soon as its ending has arrived.
            @inline(never)
            public mutating func next() async throws -> String? {
                var line: [UInt8] = []
                while let byte = try await bytes.next() {
                    line.append(byte)
                    guard let length = Self.lengthOfEnding(of: line, last: byte) else { continue }
                    line.removeLast(length)
                    if !line.isEmpty { break }
                }
                return line.isEmpty ? nil : String(decoding: line, as: UTF8.self)
            }

            private static func lengthOfEnding(of line: [UInt8], last: UInt8) -> Int? {
                if last >= ASCII.lineFeed, last <= ASCII.carriageReturn { return 1 }
                guard last > ASCII.delete else { return nil }
                // Unicode has three more, of two and three bytes.
                switch String(decoding: line.suffix(3), as: UTF8.self).last {
                case "\u{85}": return 2
                case "\u{2028}", "\u{2029}": return 3
                default: return nil
                }
            }
        }

        fileprivate let bytes: URLSessionBytes

        /// An iterator over the lines that have not been read.
        public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(bytes: bytes.makeAsyncIterator()) }
    }
}
#endif
