#if HAS_ENGINE
import SeedbedCore

// Awaiting needs no trip through the delegate queue. A task's delegate is asked about redirects, and about a real
// server's challenges.
extension SeededURLSession {
    /// Loads `request`. Cancelling the calling task gives `URLError.cancelled`.
    public func data(for request: URLRequest) async throws -> (Data, URLResponse) {
        guard let job = job(for: request) else { return try await fallback.session.data(for: request) }
        return try await awaitTask(for: request) { job.task(completion: $0) }
    }

    /// Loads `request`, with a delegate for this one task.
    public func data(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        Data, URLResponse
    ) {
        guard let job = job(for: request, delegate: delegate) else {
            return try await fallback.session.data(for: request, delegate: delegate)
        }
        return try await awaitTask(for: request) { job.task(completion: $0) }
    }

    /// Sends `bodyData`, with a delegate for this one task.
    public func upload(for request: URLRequest, from bodyData: Data, delegate: (any URLSessionTaskDelegate)?)
        async throws -> (Data, URLResponse)
    {
        guard let job = job(for: request, body: .data(bodyData), delegate: delegate) else {
            return try await fallback.session.upload(for: request, from: bodyData, delegate: delegate)
        }
        return try await awaitTask(for: request) { job.task(completion: $0) }
    }

    /// Sends a file, with a delegate for this one task.
    public func upload(for request: URLRequest, fromFile fileURL: URL, delegate: (any URLSessionTaskDelegate)?)
        async throws -> (Data, URLResponse)
    {
        guard let job = job(for: request, body: .file(fileURL), delegate: delegate) else {
            return try await fallback.session.upload(for: request, fromFile: fileURL, delegate: delegate)
        }
        return try await awaitTask(for: request) { job.task(completion: $0) }
    }

    /// Loads `request` into a file, which the caller must move or remove, with a delegate for this one task.
    public func download(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URL, URLResponse
    ) {
        guard let job = job(for: request, delegate: delegate) else {
            return try await fallback.session.download(for: request, delegate: delegate)
        }
        let (data, response) = try await awaitTask(for: request) { job.task(completion: $0) }
        return (try DownloadFile.write(data, of: response), response)
    }

    /// Loads `request`, and returns as soon as its headers have come. Each chunk of the body comes when it is due.
    public func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        guard let job = job(for: request, delegate: delegate) else {
            return try await fallback.session.bytes(for: request, delegate: delegate)
        }
        let pipe = BytePipe(url: request.url)
        return try await URLSessionBytes.load(job.task(for: Streamer(route: job.route, pipe: pipe)), through: pipe)
    }
}
#endif
