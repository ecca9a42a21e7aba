import SeedbedEngine

/// The bytes of a stream that have arrived and are not yet read: a megabyte in memory, and the rest in a nameless file.
///
/// The sender cannot be made to wait, since Foundation on Linux starts a suspended request again from its beginning.
final class Backlog {
    private static let memoryLimit = 1 << 20
    private static let fileLimit = 1 << 30
    private static let pieceLength = 64 << 10

    private(set) var memory: [UInt8] = []
    /// What came after `memory`. It is closed once the reader has caught up.
    private var file: Int32?
    private var bytesWritten = 0
    private var bytesRead = 0

    deinit { closeFile() }

    var isEmpty: Bool { memory.isEmpty && file == nil }

    func append(_ bytes: UnsafeRawBufferPointer) throws {
        guard file != nil || memory.count + bytes.count > Self.memoryLimit else {
            memory += bytes
            return
        }
        guard bytesWritten + bytes.count <= Self.fileLimit else {
            let message = "The stream's reader has not caught up in 1 GiB. Read it faster, or cancel it."
            throw URLError(code: NSURLErrorDataLengthExceedsMaximum, url: nil, message: message)
        }
        file = file ?? Self.makeFile()
        guard let file, write(file, bytes.baseAddress, bytes.count) == bytes.count else { throw Self.fileError }
        bytesWritten += bytes.count
    }

    /// The next bytes, which are none if it is empty.
    func removeNext() throws -> [UInt8] {
        guard memory.isEmpty, let file else {
            let piece = Array(memory.prefix(Self.pieceLength))
            memory.removeFirst(piece.count)
            return piece
        }
        let count = min(Self.pieceLength, bytesWritten - bytesRead)
        var piece = [UInt8](repeating: 0, count: count)
        guard pread(file, &piece, count, off_t(bytesRead)) == count else { throw Self.fileError }
        bytesRead += count
        if bytesRead == bytesWritten { closeFile() }
        return piece
    }

    private static func makeFile() -> Int32? {
        let path = DownloadFile.newURL().path
        let file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        unlink(path)
        return file < 0 ? nil : file
    }

    private func closeFile() {
        if let file { close(file) }
        file = nil
        bytesWritten = 0
        bytesRead = 0
    }

    private static var fileError: any Error {
        URLError(
            code: NSURLErrorCannotWriteToFile, url: nil, message: "Cannot keep an unread stream in a temporary file.")
    }
}
