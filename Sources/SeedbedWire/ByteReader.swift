#if HAS_ENGINE
import SeedbedCore

/// Reads lines and counted runs of bytes from a stream. Each call throws `Socket.Closed` at the stream's end.
package final class ByteReader {
    private let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 16 << 10, alignment: 1)
    private let fill: (UnsafeMutableRawBufferPointer, Double?) throws -> Int
    private var start = 0
    private var end = 0
    /// How long the peer may stay silent, or `nil` for ever.
    package var timeout: Double?

    package init(_ socket: Socket) { fill = socket.read }

    /// Reads from memory, `step` bytes at a time.
    package init(_ data: Data, step: Int = .max) {
        var rest = data[...]
        fill = { buffer, _ in
            let count = min(buffer.count, rest.count, step)
            guard count > 0 else { throw Socket.Closed() }
            buffer.copyBytes(from: rest.prefix(count))
            rest = rest.dropFirst(count)
            return count
        }
    }

    deinit { buffer.deallocate() }

    package func read(_ count: Int) throws -> Data {
        var data = Data()
        try append(count, to: &data)
        return data
    }

    /// Memory grows as the bytes arrive, so a length that the peer merely claims costs nothing.
    package func append(_ count: Int, to data: inout Data) throws {
        var left = count
        while left > 0 {
            try refillIfEmpty()
            let length = min(left, end - start)
            if count - left >= 1 << 20, count - left - length < 1 << 20 { data.reserveCapacity(data.count + left) }
            data.append(buffer.baseAddress!.assumingMemoryBound(to: UInt8.self) + start, count: length)
            start += length
            left -= length
        }
    }

    /// The next line without its CRLF or LF, or `nil` once it has more than `limit` bytes.
    package func line(limit: Int) throws -> [UInt8]? {
        var line: [UInt8] = []
        while true {
            try refillIfEmpty()
            let stop = buffer[start..<end].firstIndex(of: 0x0A)
            line += buffer[start..<(stop ?? end)]
            start = stop.map { $0 + 1 } ?? end
            if stop != nil && line.last == 0x0D { line.removeLast() }
            guard line.count <= limit + (stop == nil ? 1 : 0) else { return nil }
            if stop != nil { return line }
        }
    }

    private func refillIfEmpty() throws {
        if start == end { (start, end) = (0, try fill(buffer, timeout)) }
    }
}
#endif
