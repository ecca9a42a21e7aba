#if !canImport(Darwin)
import SeedbedCore

extension URLSession {
    /// Loads `request`, and returns as soon as its headers have come. Foundation on Linux lacks this method.
    @_disfavoredOverload
    public func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        try await URLSessionBytes.load(request) { pipe in
            let task = streamingTask(with: request, into: pipe)
            task.delegate = delegate ?? self.delegate as? any URLSessionTaskDelegate
            return task
        }
    }

    /// A task that passes on its response as it arrives.
    ///
    /// Here only a session's own delegate gets that, so the task runs on a twin with the same configuration.
    func streamingTask(with request: URLRequest, into sink: any ResponseSink) -> URLSessionTask {
        let twin = Twin.of(self)
        let task = twin.session.dataTask(with: request)
        twin.relay.streams.withLock { $0[task.taskIdentifier] = SinkRelay.Stream(sink: sink) }
        return task
    }
}

/// A session that streams for another, for as long as that one lives.
private struct Twin {
    private static let all = Locked<[Twin]>([])

    private weak var original: URLSession?
    /// The original's at the time. Intercepting changes that of the shared session.
    private let firstProtocol: AnyClass?
    let relay = SinkRelay()
    let session: URLSession

    private init(_ original: URLSession) {
        self.original = original
        firstProtocol = original.configuration.protocolClasses?.first
        session = URLSession(configuration: original.configuration, delegate: relay, delegateQueue: nil)
    }

    static func of(_ original: URLSession) -> Twin {
        all.withLock { all in
            all.removeAll { $0.original == nil && $0.relay.streams.value.isEmpty }
            let first: AnyClass? = original.configuration.protocolClasses?.first
            let known = all.last { $0.original === original && $0.firstProtocol == first }
            if let known { return known }
            let twin = Twin(original)
            all.append(twin)
            return twin
        }
    }
}

/// Passes a twin's events to the sinks that they belong to.
private final class SinkRelay: NSObject, URLSessionDataDelegate, OwnSessionDelegate {
    struct Stream {
        let sink: any ResponseSink
        /// The body of a 401, which counts only if Foundation does not try again with a credential.
        var challengeBody: Data?
    }

    let streams = Locked<[Int: Stream]>([:])

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        let mayChallenge = (response as? HTTPURLResponse)?.statusCode == 401
        let stream = streams.withLock { streams in
            streams[dataTask.taskIdentifier]?.challengeBody = mayChallenge ? Data() : nil
            return streams[dataTask.taskIdentifier]
        }
        if !mayChallenge { stream?.sink.receive(response) }
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        let sink = streams.withLock { streams in
            let isHeld = streams[dataTask.taskIdentifier]?.challengeBody?.append(data) != nil
            return isHeld ? nil : streams[dataTask.taskIdentifier]?.sink
        }
        sink?.receive(data)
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
        guard let stream = streams.withLock({ $0.removeValue(forKey: task.taskIdentifier) }) else { return }
        // Besides a held 401, this covers a 3xx that Foundation neither follows nor announces, such as a 304.
        if let response = task.response, error == nil {
            stream.sink.receive(response)
            if let body = stream.challengeBody { stream.sink.receive(body) }
        }
        stream.sink.finish(error)
    }
}
#endif
