#if HAS_ENGINE
import Foundation

/// Decompresses gzip (RFC 1952), zlib (RFC 1950) or bare deflate data (RFC 1951).
///
/// A first pass only counts, so data that grows past `limit` is refused before it takes any memory.
///
/// - Parameter name: What errors call the data.
package func inflated(_ data: Data, name: String, limit: Int = Limits.bytes) throws -> Data {
    guard let zlib = Zlib.system else {
        throw SeedbedError.invalid("\(name) is compressed, and \(Zlib.fileName) cannot be loaded; install zlib")
    }
    var size = 0
    let isWhole = try zlib.inflate(data) { piece in
        size += piece.count
        guard size <= limit else { throw Limits.exceeded("\(name), once decompressed,", limit: limit) }
    }
    guard isWhole else { throw SeedbedError.invalid("\(name) is not gzip or deflate data, or is damaged or cut short") }
    var output = Data(capacity: size)
    _ = zlib.inflate(data) { output.append(contentsOf: $0) }
    return output
}

/// The system's zlib, which Foundation's networking has already loaded. It is looked up at run time, so that a build
/// needs none of its headers and an app does not link it.
private struct Zlib: Sendable {
    #if canImport(Darwin)
    static let fileName = "/usr/lib/libz.1.dylib"
    #else
    static let fileName = "libz.so.1"
    #endif

    static let system = Zlib()

    /// `z_stream`. zlib checks its size.
    private struct Stream {
        var input: UnsafeRawPointer?
        var inputCount: UInt32 = 0
        var totalInput: UInt = 0
        var output: UnsafeMutableRawPointer?
        var outputCount: UInt32 = 0
        /// From `total_out` to `reserved`, which only zlib uses.
        var rest: (UInt, UInt, UInt, UInt, UInt, UInt, UInt, UInt, UInt) = (0, 0, 0, 0, 0, 0, 0, 0, 0)
    }

    private typealias Start =
        @Sendable @convention(c) (UnsafeMutableRawPointer, Int32, UnsafePointer<CChar>, Int32) -> Int32
    private typealias Step = @Sendable @convention(c) (UnsafeMutableRawPointer, Int32) -> Int32
    private typealias Call = @Sendable @convention(c) (UnsafeMutableRawPointer) -> Int32

    private static let ok: Int32 = 0
    private static let streamEnd: Int32 = 1
    /// The `windowBits` for data with a gzip or zlib header, and for data with none.
    private static let windowBits: (wrapped: Int32, bare: Int32) = (15 + 32, -15)

    private let start: Start
    private let step: Step
    private let reset: Call
    private let end: Call

    private init?() {
        guard let library = dlopen(Self.fileName, RTLD_NOW), let start = dlsym(library, "inflateInit2_"),
            let step = dlsym(library, "inflate"), let reset = dlsym(library, "inflateReset"),
            let end = dlsym(library, "inflateEnd")
        else { return nil }
        self.start = unsafeBitCast(start, to: Start.self)
        self.step = unsafeBitCast(step, to: Step.self)
        self.reset = unsafeBitCast(reset, to: Call.self)
        self.end = unsafeBitCast(end, to: Call.self)
    }

    /// Gives `consume` the output piece by piece, and returns whether all of `data` was valid.
    func inflate(_ data: Data, consume: (UnsafeRawBufferPointer) throws -> Void) rethrows -> Bool {
        guard data.count >= 2, let count = UInt32(exactly: data.count) else { return false }
        // The first two bytes: RFC 1952, section 2.3.1, and RFC 1950, section 2.2.
        let header = data.prefix(2).reduce(0) { $0 << 8 | Int($1) }
        let isGzip = header == 0x1F8B
        let isZlib = header & 0x0F00 == 0x0800 && header % 31 == 0
        // zlib keeps the stream's address, so it must not move.
        let stream = UnsafeMutablePointer<Stream>.allocate(capacity: 1)
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 64 << 10, alignment: 1)
        defer {
            stream.deallocate()
            buffer.deallocate()
        }
        stream.initialize(to: Stream())
        let bits = isGzip || isZlib ? Self.windowBits.wrapped : Self.windowBits.bare
        guard start(stream, bits, "1", Int32(MemoryLayout<Stream>.size)) == Self.ok else { return false }
        defer { _ = end(stream) }
        return try data.withUnsafeBytes { input in
            stream.pointee.input = input.baseAddress
            stream.pointee.inputCount = count
            while true {
                stream.pointee.output = buffer.baseAddress
                stream.pointee.outputCount = UInt32(buffer.count)
                let status = step(stream, 0)
                try consume(UnsafeRawBufferPointer(rebasing: buffer.dropLast(Int(stream.pointee.outputCount))))
                if status == Self.streamEnd && stream.pointee.inputCount == 0 { return true }
                // A gzip file may have several members.
                guard status == Self.ok || status == Self.streamEnd && isGzip && reset(stream) == Self.ok else {
                    return false
                }
            }
        }
    }
}
#endif
