#if canImport(Combine)
import Combine
import SeedbedEngine

// Disfavored, so that an app's calls on a concrete `URLSession` still give Foundation's own publisher type.
extension URLSessionProtocol {
    /// A publisher that loads `url` for each subscriber.
    ///
    /// ```swift
    /// let posts = Config.urlSession.dataTaskPublisher(for: url).map(\.data)
    /// ```
    @_disfavoredOverload
    public func dataTaskPublisher(for url: URL) -> AnyPublisher<(data: Data, response: URLResponse), URLError> {
        dataTaskPublisher(for: URLRequest(url: url))
    }

    /// A publisher that loads `request` for each subscriber. For a real session it is that session's own.
    @_disfavoredOverload
    public func dataTaskPublisher(for request: URLRequest) -> AnyPublisher<
        (data: Data, response: URLResponse), URLError
    > {
        if let real = self as? URLSession {
            return URLSession.DataTaskPublisher(request: request, session: real).eraseToAnyPublisher()
        }
        return Deferred {
            let task = Locked<(any URLSessionDataTaskProtocol)?>(nil)
            return Future<(data: Data, response: URLResponse), URLError> { promise in
                // A promise may be kept from any thread, but its type does not say so.
                let kept = Locked(promise)
                let made = self.dataTask(with: request) { data, response, error in
                    guard let data, let response, error == nil else {
                        return kept.value(.failure(error as? URLError ?? URLError(.unknown)))
                    }
                    kept.value(.success((data, response)))
                }
                task.exchange(made)
                made.resume()
            }
            .handleEvents(receiveCancel: { task.value?.cancel() })
        }
        .eraseToAnyPublisher()
    }
}
#endif
