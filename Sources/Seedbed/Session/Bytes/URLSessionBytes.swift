import SeedbedCore

/// A response's body, byte by byte as it arrives. It stands for `URLSession.AsyncBytes`, which only Foundation can make.
///
/// ```swift
/// let (bytes, _) = try await Config.urlSession.bytes(from: url)
/// for try await line in bytes.lines { print(line) }
/// ```
///
/// Read it once. Cancelling the reading task, leaving the loop or dropping the sequence ends the request.
public struct URLSessionBytes: AsyncSequence, Sendable {
    /// A byte.
    public typealias Element = UInt8

    /// Reads the body.
    public struct AsyncIterator: AsyncIteratorProtocol {
        /// Where the bytes come from.
        @usableFromInline
        enum Source {
            case pieces(() async throws -> [UInt8]?)
            case bytes(() async throws -> UInt8?)
        }

        @usableFromInline let source: Source
        @usableFromInline var piece: ArraySlice<UInt8> = []

        init(_ source: Source) { self.source = source }

        /// The next byte, or `nil` at the body's end. It is inlinable, as it runs for every byte.
        @inlinable
        public mutating func next() async throws -> UInt8? {
            if let byte = piece.popFirst() { return byte }
            switch source {
            case .bytes(let nextByte):
                return try await nextByte()
            case .pieces(let nextPiece):
                piece = try await nextPiece()?[...] ?? []
                return piece.popFirst()
            }
        }
    }

    /// The task that loads the body.
    public let task: any URLSessionDataTaskProtocol
    let makeSource: @Sendable () -> AsyncIterator.Source

    /// An iterator over the bytes that have not been read.
    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(makeSource()) }

    /// Starts the task that `makeTask` gives, which must feed the pipe, and waits for its response.
    static func load(_ request: URLRequest, makeTask: (BytePipe) -> any URLSessionDataTaskProtocol) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        if Task.isCancelled { throw URLError(code: NSURLErrorCancelled, url: request.url) }
        let pipe = BytePipe(url: request.url)
        let sequence = Lease(on: pipe)
        pipe.start(makeTask(pipe))
        let bytes = URLSessionBytes(task: pipe) {
            let iterator = Lease(on: pipe, within: sequence)
            return .pieces { try await iterator.pipe.nextPiece() }
        }
        return (bytes, try await pipe.response())
    }
}

/// Cancels a pipe when its holder is gone.
private final class Lease: Sendable {
    let pipe: BytePipe
    /// Keeps an iterator's sequence from ending the request.
    private let outer: Lease?

    init(on pipe: BytePipe, within outer: Lease? = nil) {
        self.pipe = pipe
        self.outer = outer
    }

    deinit { pipe.cancel() }
}
