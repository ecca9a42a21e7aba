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
    let data: Data
    do {
        data = try FileHandle(fileDescriptor: descriptor).read(upToCount: Limits.bytes + 1) ?? Data()
    } catch {
        throw failure(error.localizedDescription)
    }
    guard data.count <= Limits.bytes else { throw Limits.exceeded(printable(path), limit: Limits.bytes) }
    return data
}

/// The folder that holds `path`.
package func folder(of path: String) -> String {
    let parent = NSString(string: path).deletingLastPathComponent
    return parent.isEmpty ? "." : parent
}

/// `path` made absolute, with its symbolic links resolved.
package func realPath(of path: String) -> String { URL(fileURLWithPath: path).resolvingSymlinksInPath().path }

/// The last component of `path`.
package func fileName(of path: String) -> String { NSString(string: path).lastPathComponent }
#endif
