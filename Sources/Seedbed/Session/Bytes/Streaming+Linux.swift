#if !canImport(Darwin)
import SeedbedEngine

extension URLSession {
    /// Loads `request`, and returns as soon as its headers have come. Foundation on Linux lacks this method.
    @_disfavoredOverload
    public func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        let pipe = BytePipe(url: request.url)
        let task = streamingTask(with: request, into: pipe)
        task.delegate = delegate ?? self.delegate as? any URLSessionTaskDelegate
        return try await URLSessionBytes.load(task, through: pipe)
    }

    /// A task that passes on its response as it arrives.
    ///
    /// Here only a session's own delegate gets that, so the task runs on a second session with the same configuration.
    func streamingTask(with request: URLRequest, into sink: any ResponseSink) -> URLSessionTask {
        StreamingSession.of(self).makeTask(with: request, into: sink)
    }
}

/// A session that streams for another, for as long as that one lives.
///
/// It is `Sendable` because the lock of `all` guards its variables.
private final class StreamingSession: NSObject, URLSessionDataDelegate, OwnSessionDelegate, @unchecked Sendable {
    private final class Stream {
        let task: URLSessionTask
        let sink: any ResponseSink
        /// The body of a 401, which counts only if Foundation does not try again with a credential.
        var challengeBody: NSMutableData?

        init(task: URLSessionTask, sink: any ResponseSink) {
            self.task = task
            self.sink = sink
        }
    }

    private static let all = Locked<[StreamingSession]>([])

    private weak var original: URLSession?
    private var session: URLSession!
    private var streams: [Stream] = []

    static func of(_ original: URLSession) -> StreamingSession {
        all.withLock { all in
            if let index = all.firstIndex(where: { $0.original == nil }) {
                all.remove(at: index).session.finishTasksAndInvalidate()
            }
            // Intercepting changes the protocols of the shared session.
            let protocols = original.configuration.protocolClasses?.count
            let known = all.last {
                $0.original === original && $0.session.configuration.protocolClasses?.count == protocols
            }
            if let known { return known }
            let made = StreamingSession()
            made.original = original
            made.session = URLSession(configuration: original.configuration, delegate: made, delegateQueue: nil)
            all.append(made)
            return made
        }
    }

    func makeTask(with request: URLRequest, into sink: any ResponseSink) -> URLSessionTask {
        let task = session.dataTask(with: request)
        Self.all.withLock { _ in streams.append(Stream(task: task, sink: sink)) }
        return task
    }

    /// Only the session's delegate queue uses the result.
    @inline(never)
    private func stream(of task: URLSessionTask, removing: Bool = false) -> Stream? {
        Self.all.withLock { _ in
            guard let index = streams.firstIndex(where: { $0.task === task }) else { return nil }
            return removing ? streams.remove(at: index) : streams[index]
        }
    }

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        let mayChallenge = (response as? HTTPURLResponse)?.statusCode == 401
        let stream = stream(of: dataTask)
        stream?.challengeBody = mayChallenge ? NSMutableData() : nil
        if !mayChallenge { stream?.sink.receive(response) }
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        guard let stream = stream(of: dataTask) else { return }
        if let held = stream.challengeBody { held.append(data) } else { stream.sink.receive(data) }
    }

    /// A challenge that gets no credential would never complete, so the stream then ends with the 401.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        if let stored = challenge.proposedCredential { return completionHandler(.useCredential, stored) }
        end(task, with: nil)
        completionHandler(.cancelAuthenticationChallenge, nil)
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        end(task, with: error)
        task.awaitPendingCancellation()
    }

    private func end(_ task: URLSessionTask, with error: (any Error)?) {
        guard let stream = stream(of: task, removing: true) else { return }
        // Besides a held 401, this covers a 3xx that Foundation neither follows nor announces, such as a 304.
        if let response = task.response, error == nil {
            stream.sink.receive(response)
            if let body = stream.challengeBody { stream.sink.receive(Data(referencing: body)) }
        }
        stream.sink.finish(error)
    }
}
#endif
