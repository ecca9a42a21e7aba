// swift-format-ignore-file: AlwaysUseLowerCamelCase, TypeNamesShouldBeCapitalized

#if HAS_ENGINE && !canImport(zlib)

// Apple's SDKs have the module `zlib`. On Linux these stand in for it, so that a build needs none of its headers.
// Foundation's networking links the library, so its functions are in the process already.

let hasZlib = dlopen("libz.so.1", RTLD_NOW) != nil
let Z_OK: Int32 = 0
let Z_STREAM_END: Int32 = 1

/// zlib checks the size.
struct z_stream {
    var next_in: UnsafeMutablePointer<UInt8>?
    var avail_in: UInt32 = 0
    var total_in: UInt = 0
    var next_out: UnsafeMutablePointer<UInt8>?
    var avail_out: UInt32 = 0
    /// From `total_out` to `reserved`, which only zlib uses.
    var rest: (UInt, UInt, UInt, UInt, UInt, UInt, UInt, UInt, UInt) = (0, 0, 0, 0, 0, 0, 0, 0, 0)
}

typealias ZlibStream = UnsafeMutableRawPointer

let inflateInit2_: @Sendable @convention(c) (ZlibStream, Int32, UnsafePointer<CChar>, Int32) -> Int32 =
    zlibFunction("inflateInit2_")
let inflate: @Sendable @convention(c) (ZlibStream, Int32) -> Int32 = zlibFunction("inflate")
let inflateReset: @Sendable @convention(c) (ZlibStream) -> Int32 = zlibFunction("inflateReset")
let inflateEnd: @Sendable @convention(c) (ZlibStream) -> Int32 = zlibFunction("inflateEnd")

private func zlibFunction<Function>(_ name: String) -> Function {
    unsafeBitCast(dlsym(dlopen("libz.so.1", RTLD_NOW), name), to: Function.self)
}
#endif
