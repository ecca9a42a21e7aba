import SeedbedEngine

/// Runs `body` while no other thread or process writes a stub file in the same folder.
///
/// The lock is on the folder, since the file is replaced by each writer. It leaves nothing behind, and ends with a
/// process that is killed.
func withFolderLock<Result>(at path: String, _ body: () throws -> Result) throws -> Result {
    let place = folder(of: realPath(of: path))
    let descriptor = open(place, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw SeedbedError(.writeFailed, "cannot open \(place): \(systemErrorText).") }
    defer { close(descriptor) }
    while flock(descriptor, LOCK_EX) != 0 {
        guard errno != EINTR else { continue }
        // Some network file systems have no locks.
        warn("Cannot lock \(place): \(systemErrorText). Do not let two commands write \(path) at once.")
        break
    }
    // A child that another thread is launching may hold a copy of the descriptor.
    defer { flock(descriptor, LOCK_UN) }
    return try body()
}
