#if canImport(Darwin)
import SeedbedCore

extension URLSession {
    /// Foundation's method, with the protocol's result type.
    @_disfavoredOverload
    public func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)?) async throws -> (
        URLSessionBytes, URLResponse
    ) {
        let (own, response): (URLSession.AsyncBytes, URLResponse) = try await bytes(for: request, delegate: delegate)
        let wrapped = URLSessionBytes(task: own.task) {
            var iterator = own.makeAsyncIterator()
            return .bytes { try await iterator.next() }
        }
        return (wrapped, response)
    }
}
#endif
