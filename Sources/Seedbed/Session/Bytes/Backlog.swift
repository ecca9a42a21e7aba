import SeedbedCore

/// The bytes of a stream that have arrived and are not yet read: the first few megabytes in memory, the rest in a file.
///
/// The sender cannot be made to wait, since Foundation on Linux starts a suspended request again from its beginning.
struct Backlog {
    private static let memoryLimit = 4 << 20
    private static let fileLimit: UInt64 = 1 << 30
    private static let pieceLength = 64 << 10

    private var chunks: ArraySlice<Data> = []
    private(set) var bytesInMemory = 0
    /// What came after `chunks`, from `fileOffset` on. It is dropped once the reader has caught up.
    private var file: FileHandle?
    private var fileOffset: UInt64 = 0

    var isEmpty: Bool { chunks.isEmpty && file == nil }

    mutating func append(_ data: Data) throws {
        guard !data.isEmpty else { return }
        guard file != nil || bytesInMemory >= Self.memoryLimit else {
            chunks.append(data)
            bytesInMemory += data.count
            return
        }
        let file = try self.file ?? Self.makeFile()
        self.file = file
        guard try file.seekToEnd() + UInt64(data.count) <= Self.fileLimit else {
            throw URLError(
                code: NSURLErrorDataLengthExceedsMaximum, url: nil,
                message: "The stream's reader has not caught up in 1 GiB. Read it faster, or cancel it.")
        }
        try file.write(contentsOf: data)
    }

    /// The next bytes, or `nil` if there are none.
    mutating func take() throws -> Data? {
        guard let chunk = chunks.first else { return try takeFromFile() }
        let piece = chunk.prefix(Self.pieceLength)
        bytesInMemory -= piece.count
        // A slice keeps what was removed from it alive, so a chunk is emptied first.
        chunks[chunks.startIndex] = piece.count < chunk.count ? chunk.dropFirst(piece.count) : Data()
        if piece.count == chunk.count { chunks.removeFirst() }
        return piece
    }

    private mutating func takeFromFile() throws -> Data? {
        guard let file else { return nil }
        try file.seek(toOffset: fileOffset)
        let piece = try file.read(upToCount: Self.pieceLength)
        fileOffset = try file.offset()
        if try file.seekToEnd() == fileOffset { self = Backlog() }
        return piece
    }

    /// A file with no name, which goes when it is closed.
    private static func makeFile() throws -> FileHandle {
        let path = DownloadFile.newURL().path
        let descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else {
            throw URLError(
                code: NSURLErrorCannotCreateFile, url: nil, message: "Cannot keep an unread stream in \(path).")
        }
        unlink(path)
        return FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    }
}
