import SeedbedEngine

/// Writes a whole file or nothing: the bytes go to a temporary file beside it, which then takes its name.
///
/// - Parameters:
///   - replacing: Whether a file that is there gives way. It passes on its permissions, and a link to it stays a link.
///   - isDurable: Whether the bytes must be on the disk before the name is.
package func writeFile(_ data: Data, to given: String, replacing: Bool, isDurable: Bool = true) throws {
    func failure(_ cause: String = systemErrorText) -> SeedbedError {
        SeedbedError(.writeFailed, "cannot write \(given): \(cause).")
    }
    guard !given.utf8.contains(0) else { throw failure("the path holds a NUL character") }
    var old = stat()
    let exists = stat(given, &old) == 0
    guard !exists || old.st_mode & S_IFMT == S_IFREG else { throw failure("it is not an ordinary file") }
    let path = exists ? realPath(of: given) : given
    let temporary = "\(folder(of: path))/.Seedbed-\(UUID()).tmp"
    let descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? old.st_mode & 0o777 : 0o666)
    guard descriptor >= 0 else { throw failure() }
    defer {
        close(descriptor)
        unlink(temporary)
    }
    try data.withUnsafeBytes { bytes in
        var done = 0
        while done < bytes.count {
            let count = write(descriptor, bytes.baseAddress! + done, bytes.count - done)
            guard count >= 0 || errno == EINTR else { throw failure() }
            done += max(count, 0)
        }
    }
    guard !isDurable || fsync(descriptor) == 0 else { throw failure() }
    // Unlike `rename`, `link` fails if the name is taken. Not every file system has it.
    if !replacing {
        if link(temporary, path) == 0 { return }
        guard errno != EEXIST, !exists else { throw failure("it exists") }
    }
    guard rename(temporary, path) == 0 else { throw failure() }
}
