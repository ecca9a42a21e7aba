#if HAS_ENGINE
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
    guard fcntl(descriptor, F_SETFL, 0) == 0 else { throw failure(systemErrorText) }
    // An app that calls `stat` or its kin must state a reason to the App Store. A pipe has no attributes.
    let attributes = try? FileManager.default.attributesOfItem(atPath: realPath(of: path))
    switch attributes?[.type] as? FileAttributeType {
    case .typeDirectory?: throw failure("it is a folder, not a file")
    case .typeCharacterSpecial?, .typeBlockSpecial?: throw failure("it is a device, not a file")
    default: break
    }
    if let size = (attributes?[.size] as? NSNumber)?.intValue, size > Limits.bytes {
        throw Limits.exceeded(printable(path), size: size, limit: Limits.bytes)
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
