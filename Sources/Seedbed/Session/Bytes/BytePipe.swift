import SeedbedCore

/// Takes a response as it arrives.
protocol ResponseSink: Sendable {
    /// Only the first response counts.
    func receive(_ response: URLResponse)
    func receive(_ data: Data)
    func finish(_ error: (any Error)?)
}

/// Carries one response from the threads that receive it to the task that reads it.
final class BytePipe: ResponseSink, URLSessionDataTaskProtocol {
    private struct State {
        var response: URLResponse?
        var backlog = Backlog()
        var isFinished = false
        var error: (any Error)?
        /// What feeds the pipe, until it has finished.
        var task: (any URLSessionDataTaskProtocol)?
    }

    private let url: URL?
    private let state = Locked(State())
    private let changes = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))

    init(url: URL?) { self.url = url }

    func start(_ task: any URLSessionDataTaskProtocol) {
        state.withLock { $0.task = task }
        task.resume()
    }

    /// The request is under way already.
    func resume() {}

    func cancel() { abort(with: URLError(code: NSURLErrorCancelled, url: url, message: "cancelled")) }

    // MARK: Feeding

    func receive(_ response: URLResponse) {
        state.withLock { $0.response = $0.response ?? response }
        changes.continuation.yield()
    }

    func receive(_ data: Data) {
        do {
            try state.withLock { if !$0.isFinished { try $0.backlog.append(data) } }
            changes.continuation.yield()
        } catch {
            abort(with: error)
        }
    }

    func finish(_ error: (any Error)?) {
        state.withLock { state in
            guard !state.isFinished else { return }
            state = State(response: state.response, backlog: state.backlog, isFinished: true, error: error)
        }
        changes.continuation.finish()
    }

    /// Drops what is unread and ends the request, unless the reader has had all of it.
    private func abort(with error: any Error) {
        let task: (any URLSessionDataTaskProtocol)? = state.withLock { state in
            guard !state.isFinished || !state.backlog.isEmpty else { return nil }
            defer { state = State(response: state.response, isFinished: true, error: error) }
            return state.task
        }
        changes.continuation.finish()
        task?.cancel()
    }

    // MARK: Reading

    func response() async throws -> URLResponse {
        while true {
            let (response, isFinished, error) = state.withLock { ($0.response, $0.isFinished, $0.error) }
            if let response { return response }
            if isFinished { throw error ?? URLError(code: NSURLErrorBadServerResponse, url: url) }
            await change()
        }
    }

    /// Some bytes, or `nil` at the end. An error comes after the bytes that arrived before it.
    func nextPiece() async throws -> [UInt8]? {
        if Task.isCancelled { cancel() }
        while true {
            let (piece, isFinished, error) = try state.withLock { (try $0.backlog.take(), $0.isFinished, $0.error) }
            if let piece { return [UInt8](piece) }
            if let error { throw error }
            if isFinished { return nil }
            await change()
        }
    }

    private func change() async {
        var iterator = changes.stream.makeAsyncIterator()
        await iterator.next()
        if Task.isCancelled { cancel() }
    }
}
