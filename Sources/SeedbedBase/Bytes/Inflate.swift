#if HAS_ENGINE
#if canImport(zlib)
import zlib
#endif

/// Decompresses gzip (RFC 1952), zlib (RFC 1950) or bare deflate data (RFC 1951).
///
/// A first pass only counts, so data that grows past `limit` is refused before it takes any memory.
///
/// - Parameter name: What errors call the data.
package func inflated(_ data: Data, name: String, limit: Int = Limits.bytes) throws -> Data {
    try requireZlib(for: name)
    var size = 0
    let isWhole = try decompress(data) { piece in
        size += piece.count
        guard size <= limit else { throw Limits.exceeded("\(name), once decompressed,", limit: limit) }
    }
    guard isWhole else { throw SeedbedError.invalid("\(name) is not gzip or deflate data, or is damaged or cut short") }
    var output = Data(capacity: size)
    _ = decompress(data) { output.append(contentsOf: $0) }
    return output
}

/// As much as can be decompressed from the start of `data`, whatever follows it.
package func inflatedStart(of data: Data, limit: Int) throws -> Data {
    try requireZlib(for: "the data")
    var output = Data()
    _ = try decompress(data) { piece in
        output.append(contentsOf: piece)
        guard output.count <= limit else { throw Limits.exceeded("the data, once decompressed,", limit: limit) }
    }
    return output
}

private func requireZlib(for name: String) throws {
    #if !canImport(zlib)
    guard hasZlib else {
        throw SeedbedError.invalid("\(name) is compressed, and libz.so.1 cannot be loaded; install zlib")
    }
    #endif
}

/// Gives `consume` the output piece by piece, and returns whether all of `data` was valid.
private func decompress(_ data: Data, consume: (UnsafeBufferPointer<UInt8>) throws -> Void) rethrows -> Bool {
    guard data.count >= 2, let count = UInt32(exactly: data.count) else { return false }
    // The first two bytes: RFC 1952, section 2.3.1, and RFC 1950, section 2.2.
    let header = data.prefix(2).reduce(0) { $0 << 8 | Int($1) }
    let isGzip = header == 0x1F8B
    let isZlib = header & 0x0F00 == 0x0800 && header % 31 == 0
    // zlib keeps the stream's address, so it must not move.
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 64 << 10)
    defer {
        stream.deallocate()
        buffer.deallocate()
    }
    stream.initialize(to: z_stream())
    // Adding 32 takes either header, and a negative number takes none.
    let windowBits: Int32 = isGzip || isZlib ? 15 + 32 : -15
    guard inflateInit2_(stream, windowBits, "1", Int32(MemoryLayout<z_stream>.size)) == Z_OK else { return false }
    defer { _ = inflateEnd(stream) }
    return try data.withUnsafeBytes { input in
        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.bindMemory(to: UInt8.self).baseAddress)
        stream.pointee.avail_in = count
        while true {
            stream.pointee.next_out = buffer.baseAddress
            stream.pointee.avail_out = UInt32(buffer.count)
            let status = inflate(stream, 0)
            try consume(UnsafeBufferPointer(rebasing: buffer.dropLast(Int(stream.pointee.avail_out))))
            if status == Z_STREAM_END && stream.pointee.avail_in == 0 { return true }
            // A gzip file may have several members.
            guard status == Z_OK || status == Z_STREAM_END && isGzip && inflateReset(stream) == Z_OK else {
                return false
            }
        }
    }
}
#endif
