import Seedbed
import SeedbedEngine

/// A session for unit tests that need no waiting: `resume()` calls the completion handler before it returns.
///
/// It has no stubs, redirects or cookies. Each task gets the `next` values as they were when the task was made.
///
/// ```swift
/// let session = MockURLSession()
/// session.nextData = Data("[]".utf8)
/// _ = try await HTTPClient(session: session).get(url)
/// #expect(session.lastURL == url)
/// ```
public final class MockURLSession: URLSessionProtocol {
    private struct Answer {
        var data: Data?
        var response: URLResponse?
        var error: (any Error)?

        /// Unless it is an error, the answer with an empty 200 in place of what was not set.
        func completed(for request: URLRequest) -> Answer {
            guard error == nil else { return self }
            let success = request.url.flatMap {
                HTTPURLResponse(url: $0, statusCode: 200, httpVersion: "HTTP/1.1", headerFields: [:])
            }
            return Answer(data: data ?? Data(), response: response ?? success)
        }
    }

    private struct State {
        var requests: [URLRequest] = []
        var task = MockURLSessionDataTask()
        var answer = Answer()
    }

    private let state = Locked(State())

    /// A session whose tasks answer with an empty 200.
    public init() {}

    /// The request of each task so far. An upload's bytes are in `httpBody`.
    public var requests: [URLRequest] { state.value.requests }
    /// The request of the latest task.
    public var lastRequest: URLRequest? { requests.last }
    /// The URL of the latest task.
    public var lastURL: URL? { lastRequest?.url }

    /// The task that the session hands out, until another is set.
    public var nextDataTask: MockURLSessionDataTask {
        get { state.value.task }
        set { state.withLock { $0.task = newValue } }
    }

    /// The body to deliver. Without one it is empty.
    public var nextData: Data? {
        get { state.value.answer.data }
        set { state.withLock { $0.answer.data = newValue } }
    }

    /// The response to deliver. Without one it is a 200.
    public var nextResponse: URLResponse? {
        get { state.value.answer.response }
        set { state.withLock { $0.answer.response = newValue } }
    }

    /// The error to deliver. With one, there is a body or a response only if it was set too.
    public var nextError: (any Error)? {
        get { state.value.answer.error }
        set { state.withLock { $0.answer.error = newValue } }
    }

    /// Notes the request, and returns ``nextDataTask``.
    public func dataTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        let (task, answer) = state.withLock { state in
            state.requests.append(request)
            return (state.task, state.answer.completed(for: request))
        }
        task.enqueue { isCancelled in
            guard isCancelled else { return completionHandler(answer.data, answer.response, answer.error) }
            completionHandler(nil, nil, URLError(code: NSURLErrorCancelled, url: request.url))
        }
        return task
    }

    /// Notes the request with `bodyData` as its body, and returns ``nextDataTask``.
    public func uploadTask(
        with request: URLRequest, from bodyData: Data?,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        var request = request
        request.httpBody = bodyData
        return dataTask(with: request, completionHandler: completionHandler)
    }

    /// Notes the request with the file's bytes as its body, and returns ``nextDataTask``.
    public func uploadTask(
        with request: URLRequest, fromFile fileURL: URL,
        completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        do {
            return uploadTask(with: request, from: try readFile(at: fileURL.path), completionHandler: completionHandler)
        } catch {
            let failure = URLError(code: NSURLErrorFileDoesNotExist, url: request.url, message: "\(error)")
            return dataTask(with: request) { _, _, _ in completionHandler(nil, nil, failure) }
        }
    }

    /// Notes the request, and returns ``nextDataTask``, which delivers the body in a temporary file.
    public func downloadTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (URL?, URLResponse?, (any Error)?) -> Void
    ) -> any URLSessionDataTaskProtocol {
        dataTask(with: request, completionHandler: DownloadFile.writing(for: completionHandler))
    }
}
