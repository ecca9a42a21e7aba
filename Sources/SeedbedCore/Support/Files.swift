#if HAS_ENGINE
import Foundation

/// The system's text for the current `errno`.
package var systemErrorText: String { String(cString: strerror(errno)) }

/// Reads a file or a pipe whole, up to the size limit.
package func readFile(at path: String) throws -> Data {
    func failure(_ cause: String) -> SeedbedError { .invalid("cannot read \(printable(path)): \(cause)") }
    guard !path.utf8.contains(0) else { throw failure("the path holds a NUL character") }
    // Without O_NONBLOCK, opening a named pipe that nobody writes to would hang.
    let descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { throw failure(systemErrorText) }
    defer { close(descriptor) }
    var status = stat()
    guard fstat(descriptor, &status) == 0, fcntl(descriptor, F_SETFL, 0) == 0 else { throw failure(systemErrorText) }
    let kind = status.st_mode & S_IFMT
    guard kind == S_IFREG || kind == S_IFIFO else {
        throw failure(kind == S_IFDIR ? "it is a folder, not a file" : "it is a device, not a file")
    }
    guard status.st_size <= Limits.bytes else {
        throw Limits.exceeded(printable(path), size: Int(status.st_size), limit: Limits.bytes)
    }
    var data = Data(count: Int(status.st_size) + 1)
    var length = 0
    while true {
        if length == data.count { data.count += 1 << 16 }
        let count = data.withUnsafeMutableBytes { read(descriptor, $0.baseAddress! + length, $0.count - length) }
        if count == 0 { break }
        if count < 0 && errno != EINTR { throw failure(systemErrorText) }
        length += max(count, 0)
        guard length <= Limits.bytes else { throw Limits.exceeded(printable(path), limit: Limits.bytes) }
    }
    data.count = length
    return data
}

/// The folder that holds `path`.
package func folder(of path: String) -> String {
    guard let slash = path.utf8.lastIndex(of: 0x2F) else { return "." }
    return slash == path.startIndex ? "/" : String(lossy: path.utf8[..<slash])
}

/// The last component of `path`.
package func fileName(of path: String) -> String { path.pieces("/").last ?? path }
#endif
