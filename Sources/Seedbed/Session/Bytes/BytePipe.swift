import SeedbedEngine

/// Takes a response as it arrives.
protocol ResponseSink: AnyObject, Sendable {
    /// Only the first response counts.
    func receive(_ response: URLResponse)
    func receive(_ data: Data)
    func finish(_ error: (any Error)?)
}

/// Carries one response from the threads that receive it to the task that reads it.
///
/// It is `Sendable` because `lock` guards all its variables. Every shipped app has this code, and a struct behind
/// `Locked` compiles to far more.
final class BytePipe: ResponseSink, URLSessionDataTaskProtocol, @unchecked Sendable {
    private let url: URL?
    private let lock = NSLock()
    private var head: URLResponse?
    private var backlog = Backlog()
    private var isFinished = false
    private var error: (any Error)?
    /// What feeds the pipe, until it has finished.
    private var task: (any URLSessionDataTaskProtocol)?
    private var readers: [CheckedContinuation<Void, Never>] = []

    init(url: URL?) { self.url = url }

    func start(_ task: any URLSessionDataTaskProtocol) {
        change { self.task = task }
        if Task.isCancelled { cancel() } else { task.resume() }
    }

    /// The request is under way already.
    func resume() {}

    func cancel() { abort(with: URLError(code: NSURLErrorCancelled, url: url, message: "cancelled")) }

    // MARK: Feeding

    func receive(_ response: URLResponse) { change { head = head ?? response } }

    func receive(_ data: Data) {
        var failure: (any Error)?
        change {
            do {
                if !isFinished { try data.withUnsafeBytes(backlog.append) }
            } catch {
                failure = error
            }
        }
        if let failure { abort(with: failure) }
    }

    func finish(_ error: (any Error)?) { change { if !isFinished { end(with: error) } } }

    /// Drops what is unread and ends the request, unless the reader has had all of it.
    private func abort(with error: any Error) {
        var running: (any URLSessionDataTaskProtocol)?
        change {
            guard !isFinished || !backlog.isEmpty else { return }
            running = task
            backlog = Backlog()
            end(with: error)
        }
        running?.cancel()
    }

    private func end(with error: (any Error)?) {
        isFinished = true
        self.error = error
        task = nil
    }

    /// Runs `body` under the lock, and wakes the reader.
    private func change(_ body: () -> Void) {
        lock.withLock(body)
        wakeReaders()
    }

    @inline(never)
    private func wakeReaders() {
        let waiting = lock.withLock {
            defer { readers = [] }
            return readers
        }
        for reader in waiting { reader.resume() }
    }

    // MARK: Reading

    func response() async throws -> URLResponse {
        await wait { self.head != nil }
        return try lock.withLock {
            guard let head else { throw error ?? URLError(code: NSURLErrorBadServerResponse, url: url) }
            return head
        }
    }

    /// Some bytes, or none at the end. An error comes after the bytes that arrived before it.
    func nextPiece() async throws -> [UInt8] {
        await wait { !self.backlog.isEmpty }
        return try lock.withLock {
            if backlog.isEmpty, let error { throw error }
            return try backlog.removeNext()
        }
    }

    /// Waits until `isReady` holds under the lock, or the pipe has finished. Cancelling the task cancels the pipe.
    @inline(never)
    private func wait(until isReady: @Sendable () -> Bool) async {
        await withTaskCancellationHandler {
            var isOver = false
            while !isOver {
                await withCheckedContinuation { reader in
                    lock.withLock {
                        isOver = isFinished || isReady()
                        if isOver { reader.resume() } else { readers.append(reader) }
                    }
                }
            }
        } onCancel: {
            cancel()
        }
    }
}
