#if HAS_ENGINE
import SeedbedEngine

/// Reads lines and counted runs of bytes from a stream. Each call throws `Socket.Closed` at the stream's end.
package final class ByteReader {
    /// Puts at least one byte at the start of the buffer, within the time limit, and returns how many.
    private let fill: (inout [UInt8], Double?) throws -> Int
    private var buffer = [UInt8](repeating: 0, count: 16 << 10)
    private var unread = 0..<0
    /// How long the peer may stay silent, or `nil` for ever.
    package var timeout: Double?

    package init(_ socket: Socket) {
        fill = { buffer, timeout in try buffer.withUnsafeMutableBytes { try socket.read(into: $0, timeout: timeout) } }
    }

    /// Reads from memory, `step` bytes at a time.
    package init(_ data: Data, step: Int = .max) {
        var rest = data[...]
        fill = { buffer, _ in
            let count = min(buffer.count, rest.count, step)
            guard count > 0 else { throw Socket.Closed() }
            buffer.replaceSubrange(..<count, with: rest.prefix(count))
            rest = rest.dropFirst(count)
            return count
        }
    }

    package func read(_ count: Int) throws -> Data {
        var data = Data()
        try append(count, to: &data)
        return data
    }

    /// Memory grows as the bytes arrive, so a length that the peer merely claims costs nothing.
    package func append(_ count: Int, to data: inout Data) throws {
        let start = data.count
        var hasReserved = false
        while case let left = count - (data.count - start), left > 0 {
            try refillIfEmpty()
            // After a mebibyte the claim is believed, which saves copying a large body as it grows.
            if !hasReserved, count - left >= 1 << 20 {
                data.reserveCapacity(start + count)
                hasReserved = true
            }
            let taken = unread.prefix(left)
            data.append(contentsOf: buffer[taken])
            unread = taken.upperBound..<unread.upperBound
        }
    }

    /// The next line without its CRLF or LF, or `nil` once it has more than `limit` bytes.
    package func line(limit: Int) throws -> [UInt8]? {
        var line: [UInt8] = []
        // The one byte more may be the CR of a CRLF.
        while line.count <= limit + 1 {
            try refillIfEmpty()
            guard let lineFeed = buffer[unread].firstIndex(of: ASCII.lineFeed) else {
                line += buffer[unread]
                unread = 0..<0
                continue
            }
            line += buffer[unread.lowerBound..<lineFeed]
            unread = lineFeed + 1..<unread.upperBound
            if line.last == ASCII.carriageReturn { line.removeLast() }
            return line.count <= limit ? line : nil
        }
        return nil
    }

    private func refillIfEmpty() throws {
        if unread.isEmpty { unread = try 0..<fill(&buffer, timeout) }
    }
}
#endif
